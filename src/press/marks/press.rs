//! Draws the crop marks and the label of a print shop's press sheet. They all lie in its margin.

use super::{BAND, LINE, label};
use crate::design::Design;
use crate::frame::{Frame, Stroke};
use crate::geometry::outline::line;
use crate::geometry::{Mm, Path, Point, Rect};
use crate::press::job::CardFace;
use crate::press::plan::Slot;

/// A crop mark begins and ends this far outside the bleed.
const MARK: [Mm; 2] = [Mm(1.0), Mm(4.5)];
/// The strip at a sheet's edge that the press holds it by, and cannot print.
const GRIPPER: Mm = Mm(4.0);

#[derive(Clone, Copy)]
pub struct PressMarks<'a> {
    pub design: &'a Design,
    /// The name of the piece, for the label.
    pub name: &'a str,
    /// The slots of a full sheet.
    pub slots: &'a [Slot],
    pub bleed: Mm,
    /// Whether each slot is a spread, whose spine is marked too.
    pub are_folded: bool,
}

impl PressMarks<'_> {
    /// Draws the marks on one side of the sheet at `index`, of `total` sheets. A form has a `run`.
    pub fn draw(
        &self,
        frame: &mut Frame,
        (index, total): (usize, usize),
        run: Option<usize>,
        side: CardFace,
    ) {
        let design = self.design;
        let inked = Slot::bounds(self.slots).grown(self.bleed);
        let cuts = Lines::along(self.slots.iter().map(|slot| slot.rect));
        frame.stroke(cuts.marks(inked), Stroke::new(design.theme.ink, LINE));
        if self.are_folded {
            let mut spines =
                Lines::along(self.slots.iter().flat_map(|slot| slot.halves()).map(|half| half.rect));
            spines.vertical.retain(|x| !cuts.vertical.contains(x));
            spines.horizontal.retain(|y| !cuts.horizontal.contains(y));
            frame.stroke(spines.marks(inked), Stroke::new(design.theme.ink, LINE).dashed(Mm(0.7), Mm(0.7)));
        }
        let side = design.words.text(if side == CardFace::Front {
            "sheets.press.front"
        } else {
            "sheets.press.back"
        });
        let sheets = design.words.count("common.sheets", run.unwrap_or(1));
        let details = design.words.fill(
            if run.is_some() { "sheets.press.form-slug" } else { "sheets.press.slug" },
            &[
                ("piece", &self.name),
                ("n", &(index + 1)),
                ("total", &total),
                ("side", &side),
                ("run", &sheets),
            ],
        );
        // The label goes above the marks if there is room, and otherwise between the first two of them.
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

/// Straight lines across the whole sheet, by the x of each vertical one and the y of each horizontal one.
struct Lines {
    vertical: Vec<Mm>,
    horizontal: Vec<Mm>,
}

impl Lines {
    /// The lines that the edges of `rects` lie on.
    fn along(rects: impl Iterator<Item = Rect> + Clone) -> Self {
        Self {
            vertical: distinct(rects.clone().flat_map(|rect| [rect.x, rect.right()])),
            horizontal: distinct(rects.flat_map(|rect| [rect.y, rect.bottom()])),
        }
    }

    /// A mark at both ends of each line, outside `inked`.
    fn marks(&self, inked: Rect) -> Path {
        let ends = |start: Mm, end: Mm| [MARK.map(|out| start - out), MARK.map(|out| end + out)];
        let mut path = Path::new();
        for &x in &self.vertical {
            for [from, to] in ends(inked.y, inked.bottom()) {
                path.extend(line(Point::new(x, from), Point::new(x, to)));
            }
        }
        for &y in &self.horizontal {
            for [from, to] in ends(inked.x, inked.right()) {
                path.extend(line(Point::new(from, y), Point::new(to, y)));
            }
        }
        path
    }
}

/// Sorts the places, and keeps one of those that are equal to the micron.
fn distinct(places: impl Iterator<Item = Mm>) -> Vec<Mm> {
    let mut places: Vec<Mm> = places.map(Mm::rounded_to_microns).collect();
    places.sort_by(|a, b| a.0.total_cmp(&b.0));
    places.dedup();
    places
}
