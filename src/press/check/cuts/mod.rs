//! Checks a cutting machine's paths: each must lie on the edge of a card, and each edge must be cut once.

mod reading;

use kurbo::{Line, ParamCurve, ParamCurveNearest, Point, Vec2};

use self::reading::Strokes;
use super::File;
use super::expected::Holds;
use super::report::{Fault, Location, Rule};
use crate::press::files::CutPage;
use crate::press::fingerprint::{Area, TOLERANCE};
use crate::press::job::CardFace;
use crate::press::plan::{Method, TurnOver};

/// The fractions of a side's length at which it is probed. No path of a build begins or ends at these.
const PROBES: [f64; 3] = [0.03, 0.437, 0.97];

/// The edge of a card, which is a rectangle with round corners.
struct Outline<'a> {
    label: &'a str,
    bounds: Area,
    radius: f64,
}

/// A point on the edge of a card, at which the cuts are counted.
#[derive(Clone, Copy)]
struct Probe {
    at: Point,
    /// The direction of the edge there.
    along: Vec2,
}

impl Outline<'_> {
    /// How far a point is from the edge, whether it lies inside or outside.
    fn distance(&self, at: Point) -> f64 {
        let from_centre = at - self.bounds.center();
        let half = self.bounds.size() / 2.0;
        // These are measured from the rectangle that joins the centres of the four corners.
        let past_x = from_centre.x.abs() - half.width + self.radius;
        let past_y = from_centre.y.abs() - half.height + self.radius;
        let outside = Vec2::new(past_x.max(0.0), past_y.max(0.0)).hypot();
        let inside = past_x.max(past_y).min(0.0);
        (outside + inside - self.radius).abs()
    }

    /// Probes on each side and each corner that is more than a millimetre in size.
    fn probes(&self) -> Vec<Probe> {
        let Area { x0, y0, x1, y1 } = self.bounds.inflate(-self.radius, -self.radius);
        let centres = [(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from);
        let probe = |inner: Point, quarter_turns: f64| {
            let outwards = Vec2::from_angle(quarter_turns * std::f64::consts::FRAC_PI_2);
            Probe { at: inner + outwards * self.radius, along: outwards.turn_90() }
        };
        let mut probes = Vec::new();
        for (side, quarter_turns) in (0..4).zip([-1.0, 0.0, 1.0, 2.0]) {
            let straight = Line::new(centres[side], centres[(side + 1) % 4]);
            if straight.length() > 1.0 {
                probes.extend(PROBES.map(|share| probe(straight.eval(share), quarter_turns)));
            }
            if self.radius > 1.0 {
                probes.push(probe(straight.p1, quarter_turns + PROBES[1]));
            }
        }
        probes
    }
}

/// How many of `lines` run through the probe along the edge, in either direction.
fn passes(lines: &[Line], Probe { at, along }: Probe) -> usize {
    let is_passing = |line: &&Line| {
        let from = (line.p0 - at).dot(along);
        let to = (line.p1 - at).dot(along);
        (from < 0.0) != (to < 0.0)
            && line.nearest(at, 1e-3).distance_sq.sqrt() <= TOLERANCE
            && (to - from).abs() > 0.8 * line.length()
    };
    lines.iter().filter(is_passing).count()
}

/// Compares a cut file with the places that the manifest gives the cards of `page`. Other rules check that
/// the cards are printed there.
pub fn fault(location: Location<'_>, bytes: &[u8], page: &CutPage, files: &[File<'_>]) -> Option<Fault> {
    let file = files.iter().find(|file| file.record().path == page.file)?;
    let settings = &file.record().settings;
    let places = file.expected.places.get(page.page.checked_sub(1)?)?;
    let radius = settings.card.map_or(0.0, |card| card.corner.0);
    let fold = file.record().settings_of(page.page - 1).fold;
    let is_hinged = settings.method == Method::Fold && settings.cutter.is_some();
    let outlines = places.iter().filter_map(|place| match place.holds {
        Holds::Card(card, face) if face == CardFace::Front || is_hinged => {
            Some(Outline { label: &card.label, bounds: place.bounds.into(), radius })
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
    let edges_at = |at: Point| cards.iter().filter(|card| card.distance(at) <= TOLERANCE).count();
    let is_fold = |at: Point| match fold {
        Some(TurnOver::Vertical(x)) => (at.x - x.0).abs() <= TOLERANCE,
        Some(TurnOver::Horizontal(y)) => (at.y - y.0).abs() <= TOLERANCE,
        None => edges_at(at) == 2,
    };
    if let Some(Point { x, y }) = points(cuts).into_iter().find(|at| edges_at(*at) == 0) {
        return Some(format!("the cut at {x:.1}, {y:.1} mm is on no card's edge"));
    } else if let Some(Point { x, y }) = points(scores).into_iter().find(|at| !is_fold(*at)) {
        return Some(format!("the score at {x:.1}, {y:.1} mm is on no fold"));
    }
    for card in cards {
        for probe in card.probes() {
            match passes(cuts, probe) + passes(scores, probe) {
                0 => return Some(format!("an edge of {} is not cut", card.label)),
                1 => {}
                _ => return Some(format!("an edge of {} is cut more than once", card.label)),
            }
        }
    }
    None
}
