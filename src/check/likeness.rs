//! Recognises a known drawing among the marks of a page.

use kurbo::{Rect as Area, Vec2};

use super::marks::{Look, Mark, Segments, overlap};
use super::report::{Fault, Rule, Spot};
use crate::geometry::{Mm, Point, Rect, Transform, Turn};

/// Marks this close are in the same place.
pub const TOLERANCE: f64 = 0.1;
/// Nearer than this to a cut, marks may be guides or belong to a neighbour.
const EDGE: f64 = 1.0;
/// Anything opaque that is wider than this is no guide.
const PATCH: f64 = 3.0;

/// The marks by which a drawing is known.
#[derive(Debug, Clone, Default)]
pub struct Likeness {
    firm: Vec<Mark>,
    /// Their shape comes from a font that is not at hand.
    loose: Vec<Mark>,
}

/// Where a drawing was found, against where it was looked for.
#[derive(Debug, Clone, Copy)]
pub struct Sighting {
    pub bounds: Rect,
    pub turn: Turn,
    /// The furthest from 1 of its two scales.
    pub scale: f64,
}

/// What else may be painted over a drawing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Overlay {
    /// But for guides along its edges.
    Nothing,
    /// Lines and text, but no patch that hides it.
    Guides,
}

/// The marks of a page in and around one place.
pub struct Neighbourhood<'a> {
    place: Rect,
    marks: Vec<&'a Mark>,
}

impl<'a> Neighbourhood<'a> {
    pub fn new(marks: &'a [Mark], place: Rect) -> Self {
        let around = Area::from(place.grown(place.size().shorter() / 3.0));
        Self { place, marks: marks.iter().filter(|mark| overlap(mark.reach, around).is_some()).collect() }
    }
}

impl Likeness {
    /// `in_another_font` is the same drawing, if the font that it was printed in is unknown.
    pub fn new(marks: Vec<Mark>, in_another_font: Option<Vec<Mark>>) -> Self {
        let is_firm = |mark: &Mark| match &in_another_font {
            Some(_) if mark.is_text() => false,
            Some(others) => others.iter().any(|other| is_same(mark, other, 1e-6)),
            None => true,
        };
        let (firm, loose) =
            marks.into_iter().filter(|mark| mark.bounds.x0 <= mark.bounds.x1).partition(is_firm);
        Self { firm, loose }
    }

    pub fn unknown_areas(&self) -> impl Iterator<Item = Rect> {
        self.loose.iter().map(|mark| vicinity(mark).into())
    }

    /// The marks that show in `part` of the drawing.
    pub fn part(&self, part: Rect) -> Self {
        let within = |marks: &[Mark]| {
            let shows = |mark: &&Mark| mark.shown().and_then(|shown| overlap(shown, part.into())).is_some();
            marks.iter().filter(shows).copied().collect()
        };
        Self { firm: within(&self.firm), loose: within(&self.loose) }
    }

    /// Whether `source` of this drawing fills the place exactly, turned by `turn`.
    pub fn is_at(
        &self,
        source: Rect,
        turn: Turn,
        there: &Neighbourhood<'_>,
        overlay: Overlay,
    ) -> Option<Sighting> {
        let sighting = Sighting { bounds: there.place, turn, scale: 1.0 };
        self.shows(source, mapping(source, turn, there.place), there, TOLERANCE, overlay).then_some(sighting)
    }

    pub fn is_blank(&self) -> bool {
        self.firm.is_empty()
    }

    /// As [`Likeness::is_at`], for a likeness that holds only some of a drawing's marks.
    pub fn has_marks_at(&self, source: Rect, turn: Turn, there: &Neighbourhood<'_>) -> bool {
        let placing = mapping(source, turn, there.place);
        let mut marks = self.firm.iter().map(|mark| mark.transformed(placing));
        !self.is_blank() && marks.all(|mark| there.marks.iter().any(|other| is_same(&mark, other, TOLERANCE)))
    }

    /// Looks for `source` near the place, shifted or scaled, by its largest mark.
    pub fn is_near(
        &self,
        source: Rect,
        turn: Turn,
        there: &Neighbourhood<'_>,
        overlay: Overlay,
    ) -> Option<Sighting> {
        let expected = mapping(source, turn, there.place);
        let shapes = self.firm.iter().filter(|mark| mark.look != Look::Image && mark.bounds.area() > 0.0);
        let inside = shapes.clone().filter(|mark| Area::from(source).contains_rect(mark.bounds));
        let larger = |a: &&Mark, b: &&Mark| a.bounds.area().total_cmp(&b.bounds.area());
        let anchor = inside.max_by(larger).or_else(|| shapes.max_by(larger))?.transformed(expected);
        let alike =
            there.marks.iter().filter(|mark| anchor.look.resembles(mark.look) && mark.paint == anchor.paint);
        alike.into_iter().find_map(|mark| {
            let (from, to) = (anchor.bounds, mark.bounds);
            let scales = [to.width() / from.width(), to.height() / from.height()];
            let moved = Transform::translate(to.center().to_vec2())
                * Transform::scale_non_uniform(scales[0], scales[1])
                * Transform::translate(-from.center().to_vec2());
            let bounds = there.place.transformed(moved);
            let is_close = scales.iter().all(|scale| (0.8..1.25).contains(scale))
                && offset(there.place, bounds).hypot() < there.place.size().shorter().0 / 3.0;
            let scale = scales[usize::from((scales[1] - 1.0).abs() > (scales[0] - 1.0).abs())];
            (is_close && self.shows(source, moved * expected, there, 2.0 * TOLERANCE, overlay))
                .then_some(Sighting { bounds, turn, scale })
        })
    }

    /// Whether all of `part` shows, when the drawing is placed by `placing`.
    pub fn shows(
        &self,
        part: Rect,
        placing: Transform,
        there: &Neighbourhood<'_>,
        tolerance: f64,
        overlay: Overlay,
    ) -> bool {
        let edge = if overlay == Overlay::Nothing { EDGE } else { 2.0 * tolerance };
        let zone = Area::from(part.transformed(placing)).inflate(-edge, -edge);
        let mut explained = vec![false; there.marks.len()];
        for mark in &self.firm {
            let mark = mark.transformed(placing);
            let needed = overlap(mark.bounds, mark.clip).and_then(|shown| overlap(shown, zone));
            let mut is_shown = needed.is_none();
            for (other, explained) in there.marks.iter().zip(&mut explained) {
                if is_same(&mark, other, tolerance) {
                    *explained = true;
                    is_shown |= needed
                        .is_some_and(|needed| other.clip.inflate(tolerance, tolerance).contains_rect(needed));
                }
            }
            if !is_shown {
                return false;
            }
        }
        for mark in &self.loose {
            let mark = mark.transformed(placing);
            let mut is_shown = !zone.contains_rect(vicinity(&mark));
            for (other, explained) in there.marks.iter().zip(&mut explained) {
                if stands_for(&mark, other) {
                    (*explained, is_shown) = (true, true);
                }
            }
            if !is_shown {
                return false;
            }
        }

        let mut later = there.marks.iter().zip(explained).skip_while(|(_, explained)| !explained);
        !later.any(|(mark, explained)| {
            let is_opaque = matches!(mark.look, Look::Image | Look::Fill { segments: Segments::QUADRANGLE });
            !explained
                && mark.shown().is_some_and(|shown| {
                    let is_patch = is_opaque
                        && overlap(shown, zone).is_some_and(|patch| {
                            patch.size().min_side() > PATCH.min(zone.size().min_side() / 2.0)
                        });
                    is_patch || overlay == Overlay::Nothing && zone.contains_rect(shown)
                })
        })
    }
}

fn is_same(mark: &Mark, other: &Mark, tolerance: f64) -> bool {
    let (a, b) = (&mark.bounds, &other.bounds);
    // A stand-in picture has not the proportions of the real one, but it has its centre.
    if matches!((mark.look, other.look), (Look::Image, Look::Image)) {
        return a.center().distance(b.center()) <= tolerance;
    }
    (a.x0 - b.x0).abs() <= tolerance
        && (a.y0 - b.y0).abs() <= tolerance
        && (a.x1 - b.x1).abs() <= tolerance
        && (a.y1 - b.y1).abs() <= tolerance
        && mark.look.resembles(other.look)
        && mark.paint == other.paint
        && (mark.weight - other.weight).abs() <= mark.weight * 0.12
}

/// Where a mark may lie when its font is changed.
fn vicinity(mark: &Mark) -> Area {
    let size = mark.bounds.width().max(mark.bounds.height());
    let slack = if mark.is_text() { mark.weight.0 * 1.5 } else { size * 0.6 + 1.0 };
    mark.bounds.inflate(slack, slack)
}

fn stands_for(mark: &Mark, other: &Mark) -> bool {
    // A font that forbids embedding is written as outlines.
    (mark.look == other.look || matches!(other.look, Look::Fill { .. }))
        && mark.paint == other.paint
        && vicinity(mark).contains(other.bounds.center())
}

/// Turns `source`, and stretches it over `place`.
pub fn mapping(source: Rect, turn: Turn, place: Rect) -> Transform {
    let turned = turn.size(source.size());
    place.centre().translation()
        * Transform::scale_non_uniform(place.width / turned.width, place.height / turned.height)
        * turn.transform()
        * source.centre().translation().inverse()
}

/// From the centre of one rectangle to that of another.
pub fn offset(from: Rect, to: Rect) -> Vec2 {
    let [from, to]: [Point; 2] = [from.centre(), to.centre()];
    Vec2::new((to.x - from.x).0, (to.y - from.y).0)
}

/// `2 mm right and 0.5 mm up`, or `None` for no shift to speak of.
pub fn shift_in_words(shift: Vec2) -> Option<String> {
    let parts = [(shift.x, ["left", "right"]), (shift.y, ["up", "down"])].into_iter();
    let words = parts
        .filter(|(by, _)| by.abs() > TOLERANCE / 2.0)
        .map(|(by, ways)| format!("{} mm {}", Mm(by.abs()), ways[usize::from(by > 0.0)]));
    (shift.hypot() > TOLERANCE).then(|| words.collect::<Vec<_>>().join(" and "))
}

/// The fault of a page whose content is at `scale`, unless that is its true size.
pub fn scaled(spot: Spot<'_>, scale: f64) -> Option<Fault> {
    let message = || format!("the content is at {:.1}% of its true size", scale * 100.0);
    ((scale - 1.0).abs() > 0.002).then(|| spot.fault(Rule::PageScaled, message()))
}
