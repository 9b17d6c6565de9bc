//! Rulers, which show that a sheet was printed at true size, and labels.

use super::captions::BETWEEN;
use super::{LINE, stroke_edged};
use crate::design::Design;
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::{Mm, Point, Size, outline};
use crate::text::{Align, Face, TextStyle};

/// The depth of a ruler or a label.
pub const BAND: Mm = Mm(2.6);
/// The depth of a ruler that has only its ticks.
pub(super) const SLIM: Mm = Mm(1.0);
const LONGEST_RULER: Mm = Mm(100.0);
/// What a ruler's caption takes after its end.
const CAPTION: Mm = Mm(12.0);
/// A label shrinks this far, to 5 pt, before it says less.
const SMALLEST_SCALE: f64 = 5.0 / 6.0;

pub(super) fn small(face: Face, color: Color) -> TextStyle {
    TextStyle::new(face, Mm::pt(6.0), color).tracked(0.06)
}

fn whole_centimetres(room: Mm) -> Mm {
    Mm((room.0 / 10.0).floor() * 10.0).min(LONGEST_RULER).max(Mm(10.0))
}

/// Ticks that rise from `bottom`, one every `step` millimetres.
fn ticks(frame: &mut Frame, length: Mm, step: usize, depth: Mm, color: Color) {
    let bottom = frame.size.height;
    let ticks = (0..=length.0 as usize).step_by(step).map(|at| {
        let share = [(50, 1.0), (10, 0.75), (5, 0.5), (1, 0.3)].into_iter().find(|(unit, _)| at % unit == 0);
        let x = LINE / 2.0 + Mm(at as f64);
        outline::line(Point::new(x, bottom), Point::new(x, bottom - depth * share.map_or(0.0, |it| it.1)))
    });
    frame.stroke(outline::joined(ticks), Stroke::new(color, LINE));
}

/// 100 mm, or as many centimetres as go into `room` beside their caption.
pub fn ruler_length(room: Mm) -> Mm {
    whole_centimetres(room - CAPTION)
}

/// [`BAND`] tall.
pub fn bare_ruler(design: &Design, length: Mm) -> Frame {
    let mut frame = Frame::new(Size::new(length + LINE, BAND));
    ticks(&mut frame, length, 5, BAND - Mm(0.4), design.theme.muted);
    let base = BAND - LINE / 2.0;
    frame.stroke(
        outline::line(Point::new(Mm::ZERO, base), Point::new(length + LINE, base)),
        Stroke::new(design.theme.muted, LINE),
    );
    frame
}

/// A ruler followed by its length.
pub fn ruler(design: &Design, room: Mm) -> Frame {
    let length = ruler_length(room);
    let style = small(Face::Sans, design.theme.muted);
    let caption = design.fonts.line_within(&design.words.millimetres(length), style, CAPTION - Mm(1.5));
    let mut frame = bare_ruler(design, length);
    frame.size.width = length + Mm(1.5) + caption.width;
    caption.draw_level(&mut frame, Point::new(length + Mm(1.5), BAND / 2.0), Align::Left);
    frame
}

/// A tick for each centimetre, edged in white so that it shows on artwork too.
pub(super) fn slim_ruler(design: &Design, room: Mm, depth: Mm) -> Frame {
    let length = whole_centimetres(room - LINE * 4.0);
    let mut frame = Frame::new(Size::new(length + LINE * 4.0, depth));
    let ticks = outline::joined((0..=length.0 as usize).step_by(10).map(|at| {
        let x = LINE * 2.0 + Mm(at as f64);
        outline::line(Point::new(x, Mm::ZERO), Point::new(x, depth))
    }));
    stroke_edged(&mut frame, ticks, Stroke::new(design.theme.ink, LINE), LINE * 4.0);
    frame
}

/// A heading in capitals and its details, [`BAND`] tall and at most `room` wide.
pub fn label(design: &Design, heading: &str, details: &str, room: Mm) -> Frame {
    let heading = heading.to_uppercase() + "   ";
    let set = |details: &str, scale: f64| {
        let sized = |style: TextStyle| TextStyle { size: style.size * scale, ..style };
        let line = design.fonts.line(&heading, sized(small(Face::SansBold, design.theme.ink)));
        line.then(design.fonts.line(details, sized(small(Face::Sans, design.theme.muted))))
    };
    let (mut details, mut line) = (details, set(details, 1.0));
    while !(line.width * SMALLEST_SCALE).fits(room) && !details.is_empty() {
        details = details.rsplit_once(BETWEEN).map_or("", |(kept, _)| kept);
        line = set(details, 1.0);
    }
    if !(line.width * SMALLEST_SCALE).fits(room) {
        line = design.fonts.line_within(heading.trim_end(), small(Face::SansBold, design.theme.ink), room);
    } else if !line.width.fits(room) {
        line = set(details, room / line.width);
    }
    let mut frame = Frame::new(Size::new(line.width, BAND));
    line.draw_level(&mut frame, Point::new(Mm::ZERO, BAND / 2.0), Align::Left);
    frame
}
