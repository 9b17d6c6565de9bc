//! Works out how the back lies against the front from the four scales, and refuses scales that disagree.
//!
//! A shift and a turn are three numbers, so one scale is left over as a check. Each pair of opposite scales
//! shows the turn, and the two pairs must show the same.

use super::{Chart, Edge, Reading, vernier};
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Mm, Point};

/// How far a fair reading may be from the truth: half a line by rounding, one more by eye, and a little for
/// a printer that is off scale.
const READING_ERROR: Mm = Mm(vernier::STEP.0 * 1.56);
/// Few printers are further out than this. Both serve only to tell which scale was misread.
const USUAL_SHIFT: Mm = Mm(5.0);
const USUAL_TURN: f64 = 0.4_f64.to_radians();

/// How the back lies against the front, seen from the front.
pub struct Drift {
    pub shift: Point,
    /// The clockwise rotation, in radians.
    pub turn: f64,
}

/// One scale with its reading.
#[derive(Clone, Copy)]
struct Scale {
    edge: Edge,
    reading: Reading,
    /// A turn moves the scale's marks along it by this length times the angle.
    lever: Mm,
}

/// The scales on two opposite edges.
#[derive(Clone, Copy)]
struct Pair([Scale; 2]);

impl Pair {
    fn shift(self) -> Mm {
        (self.0[0].reading.shift + self.0[1].reading.shift) / 2.0
    }

    fn turn(self) -> f64 {
        (self.0[0].reading.shift - self.shift()) / self.0[0].lever
    }

    /// How far fair readings may put the turn out.
    fn turn_error(self) -> f64 {
        READING_ERROR / self.0[0].lever.abs()
    }

    fn shows_usual_turn(self) -> bool {
        self.turn().abs() <= USUAL_TURN + self.turn_error()
    }
}

impl Drift {
    /// Fits a shift and a turn to the readings, by least squares. They are in the order of [`Edge::ALL`].
    pub fn fit(chart: &Chart, readings: [Reading; 4]) -> Result<Self> {
        let centre = chart.sheet.size.rect().centre();
        let scales @ [top, right, bottom, left] = Edge::ALL.map(|edge| {
            let at = chart.on_scale(edge, Mm::ZERO, Mm::ZERO);
            let lever = if edge.is_horizontal() { centre.y - at.y } else { at.x - centre.x };
            Scale { edge, reading: readings[edge as usize], lever }
        });
        let across = Pair([top, bottom]);
        let down = Pair([right, left]);
        if (across.turn() - down.turn()).abs() > across.turn_error() + down.turn_error() {
            return Err(disagreement(&suspects(across, down)));
        }
        let moment: f64 = scales.iter().map(|scale| scale.lever.0 * scale.reading.shift.0).sum();
        let turn = moment / scales.iter().map(|scale| scale.lever.0.powi(2)).sum::<f64>();
        Ok(Self { shift: Point::new(across.shift(), down.shift()), turn })
    }
}

/// Returns two or four scales that may have been misread, with the likeliest first.
///
/// Any three scales fit some printer. The less that printer is out, the likelier it is that the fourth scale
/// is wrong.
fn suspects(across: Pair, down: Pair) -> Vec<Scale> {
    let mut suspects = Vec::new();
    for (doubted, trusted) in [(across, down), (down, across)] {
        if doubted.shows_usual_turn() && !trusted.shows_usual_turn() {
            continue;
        }
        let Pair([first, second]) = doubted;
        for (suspect, opposite) in [(first, second), (second, first)] {
            let shift = opposite.reading.shift - opposite.lever * trusted.turn();
            let faults = [shift / USUAL_SHIFT, trusted.shift() / USUAL_SHIFT, trusted.turn() / USUAL_TURN];
            suspects.push((suspect, faults.iter().map(|fault| fault.powi(2)).sum::<f64>()));
        }
    }
    suspects.sort_by(|(_, a), (_, b)| a.total_cmp(b));
    suspects.into_iter().map(|(suspect, _)| suspect).collect()
}

fn disagreement(suspects: &[Scale]) -> Diagnostic {
    let name = |scale: &Scale| format!("the {} one ({})", scale.edge.name(), scale.reading);
    let likeliest = name(&suspects[0]);
    let others = Vec::from_iter(suspects[1..].iter().map(name)).join(" or ");
    Diagnostic::new(format!("the scales do not agree: {likeliest} is probably misread, or else {others}"))
        .hint("read them again against the light; if they are right, the paper slipped, so print a new sheet")
}
