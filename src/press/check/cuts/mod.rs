//! Checks a cutting machine's paths: each must lie on the edge of a card, and each edge must be cut once.

mod reading;

use kurbo::{Line, ParamCurve, ParamCurveNearest, Point, Vec2};

use self::reading::Strokes;
use super::File;
use super::expected::{Holds, Place};
use super::report::{Fault, Location, Rule};
use crate::geometry::{Mm, Polygon, Shape, outline};
use crate::press::files::{CutPage, CutRecord};
use crate::press::fingerprint::{Area, TOLERANCE};
use crate::press::job::CardFace;
use crate::press::plan::TurnOver;

/// The fractions of a side's length at which it is probed. No path of a build begins or ends at these.
const PROBES: [f64; 3] = [0.03, 0.437, 0.97];
/// A side of fewer millimetres than this is probed only in its middle.
const SHORT_SIDE: f64 = 10.0;
/// A side of fewer millimetres than this is a step along a curve.
const CURVE_STEP: f64 = 2.0;
/// Within this many millimetres of a corner, one side's cut cannot be told from another's.
const NEAR_CORNER: f64 = 0.5;

/// The edge of a card on the paper, and its creases.
struct Outline<'a> {
    label: &'a str,
    bounds: Area,
    sides: Vec<Line>,
    creases: Vec<Line>,
}

/// A point on the edge of a card, at which the cuts are counted.
#[derive(Clone, Copy)]
struct Probe {
    at: Point,
    /// The direction of the edge there.
    along: Vec2,
    is_on_curve: bool,
}

fn distance(line: &Line, at: Point) -> f64 {
    line.nearest(at, 1e-3).distance_sq.sqrt()
}

fn is_on(lines: &[Line], at: Point) -> bool {
    lines.iter().any(|line| distance(line, at) <= TOLERANCE)
}

fn probes(side: &Line) -> impl Iterator<Item = Probe> {
    let shares = if side.length() > SHORT_SIDE { &PROBES[..] } else { &PROBES[1..2] };
    shares.iter().map(|share| Probe {
        at: side.eval(*share),
        along: (side.p1 - side.p0).normalize(),
        is_on_curve: side.length() < CURVE_STEP,
    })
}

impl<'a> Outline<'a> {
    /// Without a `cut` of its own, a card is a rectangle with corners of the radius `corner`.
    fn new(label: &'a str, place: &Place, cut: Option<&CutRecord>, corner: Mm) -> Self {
        let size = place.turn.size(place.bounds.size());
        let placing = place.turn.placing(size, place.bounds.centre());
        let path = match cut {
            Some(cut) => {
                outline::polygon(cut.outline.iter().map(|[x, y]| crate::geometry::Point::new(*x, *y)))
            }
            None => Shape::Rectangle.path(size, corner, Mm::ZERO),
        };
        let creases = cut.into_iter().flat_map(|cut| &cut.creases);
        Self {
            label,
            bounds: place.bounds.grown(Mm(TOLERANCE)).into(),
            sides: Polygon::of(&(placing * path)).sides,
            creases: creases.map(|y| placing * Line::new((0.0, y.0), (size.width.0, y.0))).collect(),
        }
    }

    fn has_on_edge(&self, at: Point) -> bool {
        self.bounds.contains(at) && is_on(&self.sides, at)
    }

    fn probes(&self) -> impl Iterator<Item = Probe> {
        self.sides.iter().flat_map(probes).filter(|probe| {
            let turns_away = |side: &&Line| (side.p1 - side.p0).normalize().dot(probe.along) < 0.9;
            let mut others = self.sides.iter().filter(turns_away);
            others.all(|side| distance(side, probe.at) > NEAR_CORNER)
        })
    }
}

/// How many of `lines` run through the probe along the edge, in either direction.
fn passes(lines: &[Line], Probe { at, along, .. }: Probe) -> usize {
    let is_passing = |line: &&Line| {
        let from = (line.p0 - at).dot(along);
        let to = (line.p1 - at).dot(along);
        (from < 0.0) != (to < 0.0) && is_on(&[**line], at) && (to - from).abs() > 0.8 * line.length()
    };
    lines.iter().filter(is_passing).count()
}

/// Compares a cut file with the places that the manifest gives the cards of `page`. Other rules check that
/// the cards are printed there.
pub fn fault(location: Location<'_>, bytes: &[u8], page: &CutPage, files: &[File<'_>]) -> Option<Fault> {
    let file = files.iter().find(|file| file.record().path == page.file)?;
    let settings = &file.record().settings;
    let places = file.expected.places.get(page.page.checked_sub(1)?)?;
    let corner = settings.card.map_or(Mm::ZERO, |card| card.corner);
    let fold = file.record().settings_of(page.page - 1).fold;
    let outlines = places.iter().filter_map(|place| match place.holds {
        // Unless the whole sheet is folded, a back beside its front is cut out with it.
        Holds::Card(card, face) if face == CardFace::Front || fold.is_none() => {
            Some(Outline::new(&card.label, place, file.expected.roster?.cut_of(card.id), corner))
        }
        _ => None,
    });
    let message = match Strokes::read(location.file, bytes, settings.paper) {
        Some(strokes) => mismatch(&strokes, &outlines.collect::<Vec<_>>(), fold)?,
        None => "its paths cannot be read".to_owned(),
    };
    Some(location.fault(Rule::CutPath, format!("against page {} of {}, {message}", page.page, page.file)))
}

/// Describes the first way in which the strokes do not fit the cards.
fn mismatch(Strokes { cuts, scores }: &Strokes, cards: &[Outline], fold: Option<TurnOver>) -> Option<String> {
    let points = |lines: &[Line]| {
        lines.iter().flat_map(|line| [0.0, 0.5, 1.0].map(|at| line.eval(at))).collect::<Vec<_>>()
    };
    let edges_at = |at: Point| cards.iter().filter(|card| card.has_on_edge(at)).count();
    let is_fold = |at: Point| match fold {
        Some(TurnOver::Vertical(x)) => (at.x - x.0).abs() <= TOLERANCE,
        Some(TurnOver::Horizontal(y)) => (at.y - y.0).abs() <= TOLERANCE,
        None => edges_at(at) == 2 || cards.iter().any(|card| is_on(&card.creases, at)),
    };
    if let Some(Point { x, y }) = points(cuts).into_iter().find(|at| edges_at(*at) == 0) {
        return Some(format!("the cut at {x:.1}, {y:.1} mm is on no card's edge"));
    } else if let Some(Point { x, y }) = points(scores).into_iter().find(|at| !is_fold(*at)) {
        return Some(format!("the score at {x:.1}, {y:.1} mm is on no fold"));
    }
    for card in cards {
        if card.creases.iter().flat_map(probes).any(|probe| passes(scores, probe) == 0) {
            return Some(format!("a crease of {} is not scored", card.label));
        }
        for probe in card.probes() {
            // Where round corners leave a shared edge, the cuts of both cards run side by side for a while.
            let is_beside =
                |other: &&Outline| other.sides.iter().any(|side| distance(side, probe.at) <= 2.0 * TOLERANCE);
            let most = || if probe.is_on_curve { cards.iter().filter(is_beside).count() } else { 1 };
            match passes(cuts, probe) + passes(scores, probe) {
                0 => return Some(format!("an edge of {} is not cut", card.label)),
                count if count == 1 || count <= most() => {}
                _ => return Some(format!("an edge of {} is cut more than once", card.label)),
            }
        }
    }
    None
}
