//! Decides which black text and lines overprint, so that a plate out of register leaves no white halo.

use std::borrow::Cow;
use std::collections::HashMap;

use kurbo::{PathEl, Shape as _};

use super::nearby::Nearby;
use crate::frame::{Cmyk, Frame, Item};
use crate::geometry::{Mm, Path, Rect, Transform};
use crate::hash::Digest;
use crate::press::export::survey::{Shown, Survey, side_lengths};

/// Wider lines would show what lies under them.
const THIN_LINE: Mm = Mm::pt(1.0);
/// A path of more elements than this, such as all the dark cells of a board, is taken outline by outline.
const LONG_PATH: usize = 256;

/// The text and the strokes that overprint.
#[derive(Default)]
pub struct Overprints(HashMap<(Digest, usize), bool>);

impl Overprints {
    /// Black alone overprints, unless somewhere it lies on so much colour that the sum would pass the ink limit.
    pub fn find(survey: &Survey<'_>, ink_limit: u16) -> Self {
        let mut verdicts = HashMap::new();
        for page in survey.entries.iter().filter(|entry| entry.is_page()) {
            let mut painted = Painted::default();
            survey.walk(page.frame, Transform::IDENTITY, page.frame.rect(), &mut |shown| {
                painted.all.push(shown);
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

/// The amount and the place of black, if this is text or a thin line in black alone.
fn black_detail(shown: Shown<'_>) -> Option<(u16, Rect)> {
    let (color, area) = match shown.item {
        Item::Text(run) => {
            let line = Rect::new(run.origin.x, run.origin.y - run.size * 0.85, run.width(), run.size * 1.1);
            (run.color, line.transformed(shown.transform))
        }
        Item::Shape(shape) => {
            let scale = side_lengths(shown.transform)[0];
            (shape.stroke.filter(|stroke| (stroke.width * scale).fits(THIN_LINE))?.color, shown.bounds)
        }
        _ => return None,
    };
    let Cmyk([0, 0, 0, black @ 1..=100]) = color.cmyk else { return None };
    Some((black.into(), area))
}

/// What a page has shown so far.
#[derive(Default)]
struct Painted<'a> {
    all: Vec<Shown<'a>>,
    nearby: Nearby,
    /// Of the long paths, by their place.
    outlines: HashMap<usize, Outlines<'a>>,
}

impl Painted<'_> {
    /// Whether cyan, magenta and yellow add up to at most `room` all over `area`.
    fn has_room(&mut self, area: Rect, room: u16) -> bool {
        let is_heavy = |Cmyk([cyan, magenta, yellow, _])| Cmyk([cyan, magenta, yellow, 0]).total() > room;
        let near = self.nearby.to(area).into_iter().rev().map(|index| (index, self.all[index]));
        for (index, under) in near.filter(|(_, under)| under.bounds.overlap(area).is_some()) {
            let shape = match under.item {
                Item::Shape(shape) => shape,
                Item::Text(run) if !is_heavy(run.color.cmyk) => continue,
                _ => return false,
            };
            let local = area.transformed(under.transform.inverse());
            let path = match shape.path.elements() {
                long if long.len() > LONG_PATH => {
                    let reach = local.grown(shape.stroke.map_or(Mm::ZERO, |line| line.width));
                    let outlines =
                        self.outlines.entry(index).or_insert_with(|| Outlines::of(long, under.transform));
                    Cow::Owned(outlines.near(reach.transformed(under.transform)))
                }
                _ => Cow::Borrowed(&shape.path),
            };
            if shape
                .stroke
                .is_some_and(|line| is_heavy(line.color.cmyk) && crosses(&path, local.grown(line.width)))
            {
                return false;
            }
            let Some(fill) = shape.fill else { continue };
            let on_edge = crosses(&path, local);
            let inside = path.contains(local.centre().into());
            if is_heavy(fill.cmyk) && (on_edge || inside) {
                return false;
            }
            if inside && !on_edge && under.bounds.contains(area) {
                return true;
            }
        }
        true
    }
}

struct Outlines<'a>(Vec<&'a [PathEl]>, Nearby);

impl<'a> Outlines<'a> {
    fn of(path: &'a [PathEl], to_page: Transform) -> Self {
        let all = Vec::from_iter(path.chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))));
        let mut nearby = Nearby::default();
        for outline in &all {
            nearby.push(Rect::from(outline.bounding_box()).transformed(to_page));
        }
        Self(all, nearby)
    }

    /// The others neither cross this part of the page nor wind round it.
    fn near(&self, area: Rect) -> Path {
        self.1.to(area).into_iter().flat_map(|index| self.0[index]).copied().collect()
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
