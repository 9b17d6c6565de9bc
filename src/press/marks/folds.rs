//! Draws the marks that show where to fold a sheet, and where to staple a booklet.

use super::rulers::small;
use super::{BAND, LINE, stroke_edged};
use crate::design::Design;
use crate::frame::{Frame, Stroke};
use crate::geometry::{Mm, Point, Rect, Turn, outline};
use crate::press::plan::{Slot, TurnOver};
use crate::text::Face;

/// Draws the fold of a card sheet across `room`. The line is solid, unlike a cut, and has a label if there is
/// room for one between it and the `fronts`.
pub fn card_fold(design: &Design, frame: &mut Frame, fold: TurnOver, fronts: Rect, room: Rect) {
    let middle = fronts.centre();
    let line;
    let gutter;
    let name_at;
    let turn;
    match fold {
        TurnOver::Vertical(x) => {
            line = outline::line(Point::new(x, room.y), Point::new(x, room.bottom()));
            gutter = x - fronts.right();
            name_at = Point::new(x - BAND * 0.6, middle.y);
            turn = Turn::Left;
        }
        TurnOver::Horizontal(y) => {
            line = outline::line(Point::new(room.x, y), Point::new(room.right(), y));
            gutter = y - fronts.bottom();
            name_at = Point::new(middle.x, y - BAND * 0.6);
            turn = Turn::None;
        }
    }
    frame.stroke(line, Stroke::new(design.theme.ink, LINE * 1.5));
    if (BAND * 1.2).fits(gutter) {
        let text = design.words.text("sheets.cards.fold-line");
        let style = small(Face::Sans, design.theme.muted);
        let name = design.fonts.line_within(text, style, turn.size(fronts.size()).width).into_frame();
        let transform = turn.placing(name.size, name_at);
        frame.group(name, transform, None);
    }
}

/// Draws a tick at each end of the spine of `spread`, within `room`.
pub fn spine_ticks(design: &Design, frame: &mut Frame, spread: Slot, room: Rect) {
    let within = spread.rect.grown(Mm(6.0)).intersection(room).transformed(spread.placing().inverse());
    let x = spread.turn.size(spread.rect.size()).width / 2.0;
    let tick = |y: Mm, length: Mm| outline::line(Point::new(x, y), Point::new(x, y + length));
    let ticks = outline::joined([tick(within.y, Mm(4.0)), tick(within.bottom(), Mm(-4.0))]);
    stroke_edged(frame, spread.placing() * ticks, Stroke::new(design.theme.muted, LINE), LINE * 3.0);
}

/// Draws two marks on the spine, each of which its staple will hide.
pub fn staples(design: &Design, frame: &mut Frame, spread: Slot) {
    let staples = [0.25, 0.75].map(|share| {
        let centre = spread.turn.size(spread.rect.size()).rect().point_at(0.5, share);
        spread.placing() * outline::line(centre.moved(Mm::ZERO, Mm(-5.5)), centre.moved(Mm::ZERO, Mm(5.5)))
    });
    stroke_edged(frame, outline::joined(staples), Stroke::new(design.theme.muted, LINE * 2.0), LINE * 4.0);
}
