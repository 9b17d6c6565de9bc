//! Draws the name of a sheet that has no waste to carry a label.

use super::rulers::small;
use crate::design::Design;
use crate::frame::{Color, Frame};
use crate::geometry::{Mm, Point, Rect, Turn};
use crate::piece::SheetName;
use crate::text::{Align, Face, TextStyle};

/// A frame that has the name from its origin on, centred on the x axis.
fn name_line(design: &Design, name: &SheetName, color: Color) -> Frame {
    let mut frame = Frame::default();
    let style = TextStyle { size: design.sheet_name_size(), ..small(Face::Sans, color) };
    let line = design.fonts.line(&name.to_string(), style);
    line.draw_centred_on(&mut frame, Point::ORIGIN, Align::Left);
    frame
}

/// Draws the name in the bottom left corner of `room`.
pub fn name_at_foot(design: &Design, frame: &mut Frame, name: &SheetName, room: Rect) {
    let start = room.point_at(0.0, 1.0).moved(Mm(0.4), -design.room_for_sheet_name() * 0.55);
    frame.place(name_line(design, name, design.theme.muted), start);
}

/// Draws the name upwards from `start`, where the binding will hide it. Printers call this a signature mark.
pub fn name_on_spine(design: &Design, name: &SheetName, start: Point, is_on_cover: bool) -> Frame {
    let theme = &design.theme;
    let color = if is_on_cover && !theme.ink_saver { theme.rule } else { theme.muted };
    let mut frame = Frame::default();
    frame.group(name_line(design, name, color), start.translation() * Turn::Left.transform(), None);
    frame
}
