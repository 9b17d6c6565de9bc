//! Draws a sheet's label, and the rulers that show whether it was printed at true size.

use super::captions::BETWEEN;
use super::{LINE, stroke_edged};
use crate::design::Design;
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::{Mm, Point, Size, Units, outline};
use crate::text::{Align, Face, TextStyle};

/// The height of a ruler or a label.
pub const BAND: Mm = Mm(2.6);
/// The height of a ruler that has no room for a caption.
pub(super) const SLIM: Mm = Mm(1.0);

/// The room after a ruler for its caption, which gives its length.
const CAPTION: Mm = Mm(12.0);
/// A label shrinks this far, to 5 pt, before it drops any details.
const SMALLEST_SCALE: f64 = 5.0 / 6.0;

pub(super) fn small(face: Face, color: Color) -> TextStyle {
    TextStyle::new(face, Mm::pt(6.0), color).tracked(0.06)
}

/// The longest ruler that fits `room`: whole centimetres up to 100 mm, or half inches up to 4 in.
fn whole_length(room: Mm, units: Units) -> Mm {
    let (step, most) = units.pick((Mm(10.0), 10.0), (Mm::inches(0.5), 8.0));
    step * (room / step).floor().clamp(1.0, most)
}

/// The place of each tick, with its height as a share of the tallest.
fn graduation(length: Mm, units: Units) -> impl Iterator<Item = (Mm, f64)> {
    let (step, tallest_every) = units.pick((Mm(5.0), 10), (Mm::inches(0.25), 4));
    (0..=(length / step).round() as usize).map(move |index| {
        let height = if index % tallest_every == 0 {
            1.0
        } else if index % 2 == 0 {
            0.75
        } else {
            0.5
        };
        (step * index as f64, height)
    })
}

/// The length of the longest ruler that fits `room` together with its caption.
pub fn ruler_length(design: &Design, room: Mm) -> Mm {
    whole_length(room - CAPTION, design.words.units)
}

/// A ruler without a caption, [`BAND`] tall.
pub fn bare_ruler(design: &Design, length: Mm) -> Frame {
    let mut frame = Frame::new(Size::new(length + LINE, BAND));
    let ticks = graduation(length, design.words.units).map(|(at, height)| {
        let x = LINE / 2.0 + at;
        outline::line(Point::new(x, BAND), Point::new(x, BAND - (BAND - Mm(0.4)) * height))
    });
    frame.stroke(outline::joined(ticks), Stroke::new(design.theme.muted, LINE));
    let base = BAND - LINE / 2.0;
    frame.stroke(
        outline::line(Point::new(Mm::ZERO, base), Point::new(length + LINE, base)),
        Stroke::new(design.theme.muted, LINE),
    );
    frame
}

/// A ruler followed by its length.
pub fn ruler(design: &Design, room: Mm) -> Frame {
    let length = ruler_length(design, room);
    let style = small(Face::Sans, design.theme.muted);
    let caption = design.fonts.line_within(&design.words.length(length), style, CAPTION - Mm(1.5));
    let mut frame = bare_ruler(design, length);
    frame.size.width = length + Mm(1.5) + caption.width;
    caption.draw_centred_on(&mut frame, Point::new(length + Mm(1.5), BAND / 2.0), Align::Left);
    frame
}

/// A ruler with no caption, and a tick for each centimetre or half inch. It is edged in white, to show on
/// artwork too.
pub(super) fn slim_ruler(design: &Design, room: Mm, depth: Mm) -> Frame {
    let length = whole_length(room - LINE * 4.0, design.words.units);
    let mut frame = Frame::new(Size::new(length + LINE * 4.0, depth));
    let ticks = outline::joined(graduation(length, design.words.units).step_by(2).map(|(at, _)| {
        let x = LINE * 2.0 + at;
        outline::line(Point::new(x, Mm::ZERO), Point::new(x, depth))
    }));
    // Without a line to stand on, the ticks would look like stray dots.
    let base = |y| outline::line(Point::new(LINE * 1.5, y), Point::new(length + LINE * 2.5, y));
    let pen = Stroke::new(design.theme.ink, LINE);
    frame.stroke(base(depth - LINE), Stroke::new(Color::WHITE, LINE * 2.0));
    stroke_edged(&mut frame, ticks, pen, LINE * 4.0);
    frame.stroke(base(depth - LINE / 2.0), pen);
    frame
}

/// A heading in capitals and its details, [`BAND`] tall and at most `room` wide. In too little room it
/// shrinks, and then drops details from the end.
pub fn label(design: &Design, heading: &str, details: &str, room: Mm) -> Frame {
    let heading = heading.to_uppercase() + "   ";
    let set = |details: &str, scale: f64| {
        let sized = |style: TextStyle| TextStyle { size: style.size * scale, ..style };
        let line = design.fonts.line(&heading, sized(small(Face::SansBold, design.theme.ink)));
        line.then(design.fonts.line(details, sized(small(Face::Sans, design.theme.muted))))
    };
    let mut line = set(details, 1.0);
    let mut details = details;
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
    line.draw_centred_on(&mut frame, Point::new(Mm::ZERO, BAND / 2.0), Align::Left);
    frame
}
