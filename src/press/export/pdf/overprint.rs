//! Decides which black text and lines overprint, so that a plate out of register leaves no white halo.

use std::borrow::Cow;
use std::collections::HashMap;

use kurbo::{PathEl, Shape as _};

use super::nearby::Nearby;
use crate::frame::{Cmyk, Frame, Item, Shape, subpaths};
use crate::geometry::{Mm, Path, Rect, Transform};
use crate::hash::Digest;
use crate::press::export::survey::{Shown, Survey, side_lengths, walk};

/// A wider line does not overprint, since what lies under it would show through.
const THIN_LINE: Mm = Mm::pt(1.0);
/// A path of more elements than this, such as all the dark cells of a board, is tested subpath by subpath.
const LONG_PATH: usize = 256;

/// Whether each black text and thin black line overprints, by the digest of its frame and its index there.
#[derive(Default)]
pub struct Overprints(HashMap<(Digest, usize), bool>);

impl Overprints {
    /// An item in black alone overprints,
    /// unless that would pass the ink limit at any place where it is painted.
    pub fn find(survey: &Survey<'_>, ink_limit: u16) -> Self {
        let mut verdicts = HashMap::new();
        for page in survey.entries.iter().filter(|entry| entry.is_page()) {
            let mut painted = Painted::default();
            walk(page.frame, Transform::IDENTITY, page.frame.rect(), &mut |shown| {
                painted.items.push(shown);
                painted.nearby.push(shown.bounds);
                if let Some((black, area)) = black_detail(shown) {
                    let verdict = verdicts.entry((shown.frame.digest(), shown.index)).or_insert(true);
                    *verdict = *verdict && painted.has_room(area, ink_limit.saturating_sub(black));
                }
            });
        }
        Self(verdicts)
    }

    pub fn contains(&self, frame: &Frame, index: usize) -> bool {
        !self.0.is_empty() && self.0.get(&(frame.digest(), index)) == Some(&true)
    }
}

/// If this is text or a thin line in black alone, returns its percentage of black and its box on the page.
fn black_detail(shown: Shown<'_>) -> Option<(u16, Rect)> {
    let (color, area) = match shown.item {
        Item::Text(run) => {
            let line = Rect::new(run.origin.x, run.origin.y - run.size * 0.85, run.width(), run.size * 1.1);
            (run.color, line.transformed(shown.transform))
        }
        Item::Shape(shape) => {
            let scale = side_lengths(shown.transform)[0];
            let thin = shape.stroke.filter(|stroke| (stroke.width * scale).fits(THIN_LINE))?;
            (thin.color, shown.bounds)
        }
        _ => return None,
    };
    let Cmyk([0, 0, 0, black @ 1..=100]) = color.cmyk else { return None };
    Some((black.into(), area))
}

/// What has been painted on a page so far.
#[derive(Default)]
struct Painted<'a> {
    items: Vec<Shown<'a>>,
    nearby: Nearby,
    /// The subpaths of each long path that has been looked at, by its index in `items`.
    long_paths: HashMap<usize, Subpaths<'a>>,
}

impl<'a> Painted<'a> {
    /// Whether cyan, magenta and yellow add up to at most `room` all over `area`. In doubt, the answer is no.
    fn has_room(&mut self, area: Rect, room: u16) -> bool {
        let is_heavy = |Cmyk([cyan, magenta, yellow, _])| Cmyk([cyan, magenta, yellow, 0]).total() > room;
        // This goes from the top down, and stops at a fill that hides all that lies under it.
        for index in self.nearby.to(area).into_iter().rev() {
            let under = self.items[index];
            let shape = match under.item {
                _ if under.bounds.overlap(area).is_none() => continue,
                Item::Shape(shape) => shape,
                Item::Text(run) if !is_heavy(run.color.cmyk) => continue,
                _ => return false,
            };
            let local_area = area.transformed(under.transform.inverse());
            let path = self.path_near(index, shape, local_area);
            if let Some(line) = shape.stroke
                && is_heavy(line.color.cmyk)
                && crosses(&path, local_area.grown(line.width))
            {
                return false;
            }
            let Some(fill) = shape.fill else { continue };
            let is_on_edge = crosses(&path, local_area);
            let is_inside = path.contains(local_area.centre().into());
            if is_heavy(fill.cmyk) && (is_on_edge || is_inside) {
                return false;
            }
            if is_inside && !is_on_edge && under.bounds.contains(area) {
                return true;
            }
        }
        true
    }

    /// The path of the shape at `index`. A long one is cut down to the subpaths that matter to `local_area`.
    fn path_near(&mut self, index: usize, shape: &'a Shape, local_area: Rect) -> Cow<'a, Path> {
        if shape.path.elements().len() <= LONG_PATH {
            return Cow::Borrowed(&shape.path);
        }
        let to_page = self.items[index].transform;
        let area = local_area.grown(shape.stroke.map_or(Mm::ZERO, |line| line.width)).transformed(to_page);
        Cow::Owned(
            self.long_paths.entry(index).or_insert_with(|| Subpaths::of(&shape.path, to_page)).near(area),
        )
    }
}

/// The subpaths of a path, with an index of where they lie on the page.
struct Subpaths<'a> {
    all: Vec<&'a [PathEl]>,
    nearby: Nearby,
}

impl<'a> Subpaths<'a> {
    fn of(path: &'a Path, to_page: Transform) -> Self {
        let all = Vec::from_iter(subpaths(path.elements()));
        let mut nearby = Nearby::default();
        for subpath in &all {
            nearby.push(Rect::from(subpath.bounding_box()).transformed(to_page));
        }
        Self { all, nearby }
    }

    /// Joins the subpaths that may cross or enclose `area` of the page.
    fn near(&self, area: Rect) -> Path {
        self.nearby.to(area).into_iter().flat_map(|index| self.all[index]).copied().collect()
    }
}

/// Whether the outline may pass through `area`.
fn crosses(outline: &Path, area: Rect) -> bool {
    let area = kurbo::Rect::from(area);
    let mut start = kurbo::Point::ZERO;
    let mut pen = kurbo::Point::ZERO;
    let mut found = false;
    kurbo::flatten(outline, 0.05, |element| {
        let to = element.end_point().unwrap_or(start);
        match element {
            PathEl::MoveTo(_) => start = to,
            _ => found |= kurbo::Rect::from_points(pen, to).overlaps(area),
        }
        pen = to;
    });
    found
}
