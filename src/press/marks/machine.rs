//! Draws what a cutting machine reads: the registration marks on a sheet, and the paths that it follows.

use kurbo::{PathEl, Shape};

use super::LINE;
use super::cuts::shared_sides;
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::{arc, joined, line, polyline};
use crate::geometry::{self, Mm, Path, Rect, Size};
use crate::press::job::CardFace;
use crate::press::plan::{Packing, Registration, SetLayout, Slot, TurnOver};

/// The colours that machines' programs take for a cut and for a score.
const CUT: Color = Color::new(0xFF0000, [0, 100, 100, 0]);
const SCORE: Color = Color::new(0x0000FF, [100, 100, 0, 0]);
/// Cuts that are closer than this count as one.
const TOUCHING: Mm = Mm(0.01);

/// The paths of one sheet, measured on the paper. No line is cut twice, since a second pass tears the card.
#[derive(Debug, Clone)]
pub struct CutPaths {
    pub paper: Size,
    pub cuts: Vec<Path>,
    pub scores: Vec<Path>,
}

pub fn registration_marks(frame: &mut Frame, marks: Registration) {
    let lines = frame.rect().grown(-marks.inset);
    let pen = Stroke::new(Color::BLACK, Registration::THICKNESS);
    for (index, corner) in lines.corners().into_iter().enumerate() {
        let arm = |quarters: usize| corner.towards(90.0 * (index + quarters) as f64, marks.arm);
        match index {
            0 if marks.has_square => {
                let square = Rect::at(corner, Size::square(Registration::SQUARE));
                frame.fill(square.grown(pen.width / 2.0).path(), pen.color);
            }
            2 if marks.has_square => {}
            _ => frame.stroke(polyline([arm(1), corner, arm(2)]), pen),
        }
    }
}

/// The quarter circle at one corner of `card`, clockwise. Corners count clockwise from the top left.
pub(super) fn rounding(card: Rect, index: usize, radius: Mm) -> Path {
    let centre = card.grown(-radius).corners()[index];
    if radius > Mm::ZERO {
        arc(centre, radius, 270.0 + 90.0 * index as f64, 90.0)
    } else {
        polyline([centre])
    }
}

/// One closed path through these corners.
fn outline(corners: impl IntoIterator<Item = Path>) -> Path {
    let mut path = Path::new();
    for element in corners.into_iter().flatten() {
        match (element, path.current_position()) {
            (PathEl::MoveTo(to), Some(at)) if at.distance(to) < TOUCHING.0 => {}
            (PathEl::MoveTo(to), Some(_)) => path.line_to(to),
            _ => path.push(element),
        }
    }
    path.close_path();
    path
}

fn subpaths(path: &Path) -> Vec<Path> {
    let runs = path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
    runs.map(|run| Path::from_vec(run.to_vec())).collect()
}

/// The cut round a card whose back is hinged to its right edge. Each half has four corners of `radius`.
fn hinged_outline(slot: Slot, radius: Mm) -> Path {
    let whole = slot.turn.size(slot.rect.size()).rect();
    let front = Rect { width: whole.width / 2.0, ..whole };
    let back = front.moved(front.width, Mm::ZERO);
    let corners: &[(Rect, usize)] = if radius > Mm::ZERO {
        &[(front, 0), (front, 1), (back, 0), (back, 1), (back, 2), (back, 3), (front, 2), (front, 3)]
    } else {
        // With square corners, the cut runs straight past the hinge.
        &[(front, 0), (back, 1), (back, 2), (front, 3)]
    };
    slot.placing() * outline(corners.iter().map(|&(half, index)| rounding(half, index, radius)))
}

/// The score along a card's hinge, unless the round corners leave none of it.
fn hinge_score(slot: Slot, radius: Mm) -> Option<Path> {
    let whole = slot.turn.size(slot.rect.size()).rect();
    let top = whole.point_at(0.5, 0.0).moved(Mm::ZERO, radius);
    let bottom = whole.point_at(0.5, 1.0).moved(Mm::ZERO, -radius);
    (top.y + TOUCHING < bottom.y).then(|| slot.placing() * line(top, bottom))
}

/// The score along a sheet's fold, as long as the `block` of cards beside it.
fn fold_score(fold: TurnOver, block: Rect) -> Path {
    let along = match fold {
        TurnOver::Vertical(x) => Rect { x, width: Mm::ZERO, ..block },
        TurnOver::Horizontal(y) => Rect { y, height: Mm::ZERO, ..block },
    };
    line(along.top_left(), along.point_at(1.0, 1.0))
}

impl CutPaths {
    /// The paths for the sheet at `index`, whose cards are of `sets`. A sheet that is folded whole has a `fold`.
    pub fn of_cards(
        paper: Size,
        packing: &Packing,
        index: usize,
        sets: &[SetLayout],
        fold: Option<TurnOver>,
    ) -> Self {
        let slots = packing.cut_slots(index);
        let placed = || packing.sheets[index].iter().map(|card| &sets[card.set]).zip(&slots);
        // The sets on one sheet have the same corners, and are all rectangles if one is.
        let first = &sets[packing.sheets[index][0].set];
        let radius = first.size.corner;
        let corners = |card: Rect| (0..4).map(move |index| rounding(card, index, radius));
        let cards: Vec<Rect> = slots.iter().map(|slot| slot.rect).collect();
        let mut paths = Self { paper, cuts: Vec::new(), scores: Vec::new() };
        for (set, slot) in placed() {
            paths.scores.extend(set.creases().map(|crease| slot.placing() * crease));
        }
        if first.set.shape != geometry::Shape::Rectangle {
            let cut =
                |(set, slot): (&SetLayout, &Slot)| slot.placing() * set.outline(CardFace::Front, Mm::ZERO);
            paths.cuts = placed().map(cut).collect();
        } else if packing.is_hinged {
            for slot in slots {
                paths.cuts.push(hinged_outline(slot, radius));
                paths.scores.extend(hinge_score(slot, radius));
            }
        } else if packing.gap < TOUCHING && cards.len() > 1 {
            paths.cuts = subpaths(&shared_sides(&cards, radius, paper.rect()));
            if radius > Mm::ZERO {
                paths.cuts.extend(cards.iter().flat_map(|card| corners(*card)));
            }
        } else {
            paths.cuts = cards.iter().map(|card| outline(corners(*card))).collect();
        }
        paths.scores.extend(fold.map(|fold| fold_score(fold, packing.block())));
        paths
    }

    /// All the cuts as one path. If every cut is closed, it encloses what is cut out.
    pub fn shapes(&self) -> Path {
        joined(self.cuts.iter().cloned())
    }

    pub fn bounds(&self) -> Rect {
        self.shapes().bounding_box().into()
    }

    /// Draws the paths. Scores come first, so that they are made while the sheet still holds the cards.
    pub fn frame(&self) -> Frame {
        let mut frame = Frame::new(self.paper);
        for (paths, color) in [(&self.scores, SCORE), (&self.cuts, CUT)] {
            for path in paths {
                frame.stroke(path.clone(), Stroke::new(color, LINE));
            }
        }
        frame
    }
}
