//! The marks of a press sheet, all of which lie in its margin.

use super::{BAND, LINE, label};
use crate::design::Design;
use crate::frame::{Frame, Stroke};
use crate::geometry::outline::{joined, line};
use crate::geometry::{Mm, Path, Point, Rect};
use crate::press::job::CardFace;
use crate::press::plan::Slot;

/// Where a mark begins and ends, from the bleed.
const MARK: [Mm; 2] = [Mm(1.0), Mm(4.5)];
/// What a press cannot print of a sheet's head.
const GRIPPER: Mm = Mm(4.0);

#[derive(Clone, Copy)]
pub struct PressMarks<'a> {
    pub design: &'a Design,
    /// Of the piece.
    pub name: &'a str,
    /// Of a full sheet.
    pub slots: &'a [Slot],
    pub bleed: Mm,
    /// Whether each slot is a spread, whose spine is marked too.
    pub are_folded: bool,
}

impl PressMarks<'_> {
    /// For the sheet at `index`, of `total`.
    pub fn draw(&self, frame: &mut Frame, (index, total): (usize, usize), side: CardFace) {
        let design = self.design;
        let inked = Slot::bounds(self.slots).grown(self.bleed);
        let cuts = lines(self.slots.iter().map(|slot| slot.rect));
        frame.stroke(marks(inked, &cuts), Stroke::new(design.theme.ink, LINE));
        if self.are_folded {
            let mut spines = lines(self.slots.iter().flat_map(|slot| slot.halves()).map(|half| half.rect));
            spines.iter_mut().zip(&cuts).for_each(|(all, cuts)| all.retain(|line| !cuts.contains(line)));
            frame.stroke(marks(inked, &spines), Stroke::new(design.theme.ink, LINE).dashed(Mm(0.7), Mm(0.7)));
        }
        let side = design.words.text(if side == CardFace::Front {
            "sheets.press.front"
        } else {
            "sheets.press.back"
        });
        let details = design.words.fill(
            "sheets.press.slug",
            &[("piece", &self.name), ("n", &(index + 1)), ("total", &total), ("side", &side)],
        );
        // Above the marks if there is room, and otherwise between the first two.
        let first = self.slots[0].halves()[0].rect;
        let above = inked.y - MARK[1] - Mm(0.5) - BAND;
        let (top, room) = if GRIPPER.fits(above) {
            (above, frame.size.width - first.x - GRIPPER)
        } else {
            (inked.y - Mm(0.4) - BAND, first.width - Mm(2.0))
        };
        let heading: String = design.title.chars().take(40).collect();
        frame.place(label(design, &heading, &details, room - Mm(2.0)), Point::new(first.x + Mm(2.0), top));
    }
}

/// The places of the upright edges of `rects`, and of the level ones.
fn lines(rects: impl Iterator<Item = Rect> + Clone) -> [Vec<Mm>; 2] {
    let edges: [fn(Rect) -> [Mm; 2]; 2] = [|rect| [rect.x, rect.right()], |rect| [rect.y, rect.bottom()]];
    edges.map(|edges| {
        let mut places: Vec<Mm> = rects.clone().flat_map(edges).map(Mm::rounded_to_microns).collect();
        places.sort_by(|a, b| a.0.total_cmp(&b.0));
        places.dedup();
        places
    })
}

/// Both ends of each line, outside `inked`.
fn marks(inked: Rect, [upright, level]: &[Vec<Mm>; 2]) -> Path {
    let ends = |from: Mm, to: Mm| [MARK.map(|out| from - out), MARK.map(|out| to + out)];
    let upright =
        upright.iter().flat_map(|x| ends(inked.y, inked.bottom()).map(|ys| ys.map(|y| Point::new(*x, y))));
    let level =
        level.iter().flat_map(|y| ends(inked.x, inked.right()).map(|xs| xs.map(|x| Point::new(x, *y))));
    joined(upright.chain(level).map(|[from, to]| line(from, to)))
}
