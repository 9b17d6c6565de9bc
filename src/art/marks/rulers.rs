//! Rulers and a label, in whatever room the pieces leave.

use super::LINE;
use crate::art::Artwork;
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::{Mm, Point, Rect, Size, Turn, outline};
use crate::text::{Align, Face, TextStyle};

/// The depth of a ruler or a label.
pub const BAND: Mm = Mm(2.6);
/// The depth of a ruler that has only its ticks.
const SLIM: Mm = Mm(1.0);
/// Between the pieces and a band, where there is room.
const STAND_OFF: Mm = Mm(3.0);
const LONGEST_RULER: Mm = Mm(100.0);
/// What a ruler's caption takes after its end.
const CAPTION: Mm = Mm(12.0);

fn small(face: Face, color: Color) -> TextStyle {
    TextStyle::new(face, Mm::pt(6.0), color).tracked(0.06)
}

/// Whole centimetres.
fn ruler_length(room: Mm) -> Mm {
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

/// A ruler of 100 mm, or as many centimetres as go into `room`, followed by its length. [`BAND`] tall.
pub fn ruler(art: &Artwork, room: Mm) -> Frame {
    let length = ruler_length(room - CAPTION);
    let style = small(Face::Sans, art.theme.muted);
    let caption = art.fonts.line_within(&art.words.millimetres(length), style, CAPTION - Mm(1.5));
    let mut frame = Frame::new(Size::new(length + Mm(1.5) + caption.width, BAND));
    ticks(&mut frame, length, 5, BAND - Mm(0.4), art.theme.muted);
    let base = outline::line(Point::new(Mm::ZERO, BAND), Point::new(length + LINE, BAND));
    frame.stroke(kurbo::Affine::translate((0.0, -LINE.0 / 2.0)) * base, Stroke::new(art.theme.muted, LINE));
    caption.draw_level(&mut frame, Point::new(length + Mm(1.5), BAND / 2.0), Align::Left);
    frame
}

/// A tick for each centimetre, edged in white so that it shows on artwork too.
fn slim_ruler(art: &Artwork, room: Mm) -> Frame {
    let length = ruler_length(room - LINE * 4.0);
    let mut frame = Frame::new(Size::new(length + LINE * 4.0, SLIM));
    let ticks = outline::joined((0..=length.0 as usize).step_by(10).map(|at| {
        let x = LINE * 2.0 + Mm(at as f64);
        outline::line(Point::new(x, Mm::ZERO), Point::new(x, SLIM))
    }));
    frame.stroke(ticks.clone(), Stroke::new(Color::WHITE, LINE * 4.0));
    frame.stroke(ticks, Stroke::new(art.theme.ink, LINE));
    frame
}

/// A heading in capitals and its details, [`BAND`] tall and at most `room` wide.
pub fn label(art: &Artwork, heading: &str, details: &str, room: Mm) -> Frame {
    let heading = heading.to_uppercase() + "   ";
    let set = |scale: f64| {
        let sized = |style: TextStyle| TextStyle { size: style.size * scale, ..style };
        let line = art.fonts.line(&heading, sized(small(Face::SansBold, art.theme.ink)));
        line.then(art.fonts.line(details, sized(small(Face::Sans, art.theme.muted))))
    };
    let mut line = set(1.0);
    if !line.width.fits(room) {
        line = set(room / line.width);
    }
    let mut frame = Frame::new(Size::new(line.width, BAND));
    line.draw_level(&mut frame, Point::new(Mm::ZERO, BAND / 2.0), Align::Left);
    frame
}

/// One side of the content, with the free paper beyond it.
#[derive(Clone, Copy)]
struct Side {
    /// The side itself, which has no thickness.
    edge: Rect,
    /// Right and down, away from the content.
    outwards: (f64, f64),
    depth: Mm,
}

impl Side {
    fn length(self) -> Mm {
        self.edge.size().longer()
    }

    /// Lays `item` along the side, as far out as there is room for, and on the content if none.
    fn put(self, frame: &mut Frame, item: Frame, align: Align) {
        let thickness = item.size.height;
        let out = (self.depth - thickness).min(STAND_OFF) + thickness / 2.0;
        let along = (self.length() - item.size.width) * (align.share() - 0.5);
        let middle = self.edge.centre().moved(out * self.outwards.0, out * self.outwards.1);
        let (turn, centre) = match self.outwards.0 == 0.0 {
            true => (Turn::None, middle.moved(along, Mm::ZERO)),
            false => (Turn::Left, middle.moved(Mm::ZERO, -along)),
        };
        let transform = turn.placing(item.size, centre);
        frame.group(item, transform, None);
    }
}

/// Draws a ruler on each axis and the label, round `content` and within `room`. Where the content
/// leaves no room, the rulers shrink to ticks along its edge, and the label goes on a white strip
/// if `may_cover` that edge's last [`BAND`], or is left out.
pub fn furnish(
    art: &Artwork,
    frame: &mut Frame,
    room: Rect,
    content: Rect,
    words: [&str; 2],
    may_cover: bool,
) {
    // Rulers need length even beside one small card.
    let span = Rect::around(content.centre(), Size::square(Mm(115.0))).intersection(room).union(content);
    let level = |y, down, depth| Side {
        edge: Rect::new(span.x, y, span.width, Mm::ZERO),
        outwards: (0.0, down),
        depth,
    };
    let upright = |x, right, depth| Side {
        edge: Rect::new(x, span.y, Mm::ZERO, span.height),
        outwards: (right, 0.0),
        depth,
    };
    let top = level(content.y, -1.0, content.y - room.y);
    let bottom = level(content.bottom(), 1.0, room.bottom() - content.bottom());
    let left = upright(content.x, -1.0, content.x - room.x);
    let right = upright(content.right(), 1.0, room.right() - content.right());

    let roomy = |side: &Side| BAND.fits(side.depth);
    let better = |first: Side, second: Side| match roomy(&first) || second.depth.fits(first.depth) {
        true => first,
        false => second,
    };
    let labelled = [top, bottom, left, right].into_iter().find(roomy);
    let mut label_room = labelled.unwrap_or(bottom).length();
    for side in [better(bottom, top), better(right, left)] {
        let shared = labelled.unwrap_or(bottom).outwards == side.outwards;
        let length = if shared { side.length() * 0.45 } else { side.length() };
        let ruler = if roomy(&side) { ruler(art, length) } else { slim_ruler(art, length) };
        if shared {
            label_room -= ruler.size.width + Mm(4.0);
        }
        side.put(frame, ruler, if shared { Align::Right } else { Align::Left });
    }
    let mut text = label(art, words[0], words[1], label_room);
    match labelled {
        Some(side) => side.put(frame, text, Align::Left),
        None if may_cover => {
            let mut strip = Frame::new(text.size);
            strip.fill(text.rect().path(), Color::WHITE);
            strip.items.append(&mut text.items);
            bottom.put(frame, strip, Align::Left);
        }
        None => {}
    }
}
