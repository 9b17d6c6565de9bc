//! A cutting machine's paths: each must lie on the edge of a card, and each edge be cut once.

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

/// Where along a side it is tried. No path of a build begins or ends at these.
const PROBES: [f64; 3] = [0.03, 0.437, 0.97];

struct Outline<'a> {
    label: &'a str,
    bounds: Area,
    radius: f64,
}

impl Outline<'_> {
    fn distance(&self, at: Point) -> f64 {
        let from_centre = at - self.bounds.center();
        let inner = self.bounds.size() / 2.0;
        let past = Vec2::new(
            from_centre.x.abs() - inner.width + self.radius,
            from_centre.y.abs() - inner.height + self.radius,
        );
        (Vec2::new(past.x.max(0.0), past.y.max(0.0)).hypot() + past.x.max(past.y).min(0.0) - self.radius)
            .abs()
    }

    /// Points on its sides and round its corners, each with the direction of the edge there.
    fn probes(&self) -> Vec<(Point, Vec2)> {
        let Area { x0, y0, x1, y1 } = self.bounds.inflate(-self.radius, -self.radius);
        let centres = [(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(Point::from);
        let mut probes = Vec::new();
        for (side, quarters) in (0..4).zip([-1.0, 0.0, 1.0, 2.0]) {
            let outwards = |share: f64| Vec2::from_angle((quarters + share) * std::f64::consts::FRAC_PI_2);
            let straight = Line::new(centres[side], centres[(side + 1) % 4]);
            let on_side = PROBES
                .map(|share| (straight.eval(share), outwards(0.0)))
                .into_iter()
                .filter(|_| straight.length() > 1.0);
            let on_corner = (self.radius > 1.0).then(|| (straight.p1, outwards(PROBES[1])));
            probes.extend(
                on_side.chain(on_corner).map(|(centre, out)| (centre + out * self.radius, out.turn_90())),
            );
        }
        probes
    }
}

/// How many times `lines` pass this point in this direction or its opposite.
fn passes(lines: &[Line], (at, along): (Point, Vec2)) -> usize {
    let is_crossing = |line: &&Line| {
        let from = (line.p0 - at).dot(along);
        let to = (line.p1 - at).dot(along);
        (from < 0.0) != (to < 0.0)
            && line.nearest(at, 1e-3).distance_sq.sqrt() <= TOLERANCE
            && (to - from).abs() > 0.8 * line.length()
    };
    lines.iter().filter(is_crossing).count()
}

/// The cards are where `page` is meant to have them, which other rules hold it to.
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
    cards.iter().find_map(|card| {
        let mut counts = card.probes().into_iter().map(|probe| passes(cuts, probe) + passes(scores, probe));
        let what =
            if counts.find(|count| *count != 1)? == 0 { "is not cut" } else { "is cut more than once" };
        Some(format!("an edge of {} {what}", card.label))
    })
}
