//! A drawing in few numbers: an exact hash of its facts, and sums of its points that forgive rounding.
//!
//! The points are taken in blocks. Each block has its plain sum, which changes when any of its points
//! move together, and two sums weighted by a wave, which change when they move apart.

use std::borrow::Cow;

use kurbo::{Point, Vec2};
use serde::{Deserialize, Serialize};

use super::Trace;
use super::area::{Area, bounds, nearest};
use crate::geometry::Transform;

/// How far a sum may be off, in millimetres. One point that is 0.1 mm out puts it off by twice this.
const SLACK: f64 = 0.04;
/// With fewer, a part that has moved could pass for a shift of the whole.
const FEWEST_BLOCKS: usize = 4;
/// A block's points times the drawing's width. Within this, a matrix of six decimals stays within the slack.
const MOST_LEVERAGE: f64 = 30_000.0;
/// Every tile of a very large field draws the whole ground, and would need thousands.
const MOST_BLOCKS: usize = 128;
/// How far a matrix of six decimals may be from the one that was meant, in each factor.
const MATRIX_ROUNDING: f64 = 1.5e-6;
/// No piece is this long, but a drawing may stray further, where the last digit of a page's scale would show.
const FURTHEST: f64 = 50_000.0;
/// The wave turns by the golden angle from point to point, so that it repeats with no pattern.
const WAVE: Vec2 = Vec2::new(-0.737_368_878_078_319_7, 0.675_490_294_261_523_8);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Fingerprint {
    pub marks: usize,
    /// Of the order, colours, glyphs and pictures of the marks.
    #[serde(with = "hex")]
    pub facts: u64,
    /// For each block, x and y of its three sums, in microns.
    sums: Vec<[i64; 6]>,
}

/// Where a drawing was found.
#[derive(Debug, Clone, Copy)]
pub struct Sighted {
    /// From its own coordinates to those of the page.
    pub placing: Transform,
    /// Whether that is the placing that was expected, but for a shift.
    pub is_only_shifted: bool,
}

#[derive(Clone, Copy, Default)]
struct Sum {
    points: Vec2,
    weights: f64,
}

/// With those that lie very far from the rest drawn in.
fn within_reach(points: &[Point]) -> Cow<'_, [Point]> {
    if points.is_empty() || bounds(points).size().max_side() <= FURTHEST {
        return Cow::Borrowed(points);
    }
    let median = |along: fn(&Point) -> f64| {
        let mut all = Vec::from_iter(points.iter().map(along));
        all.sort_unstable_by(f64::total_cmp);
        all[all.len() / 2].midpoint(all[(all.len() - 1) / 2])
    };
    let reach =
        Area::from_center_size((median(|it| it.x), median(|it| it.y)), (2.0 * FURTHEST, 2.0 * FURTHEST));
    points.iter().map(|point| nearest(reach, *point)).collect()
}

fn sums(points: &[Point], blocks: usize) -> Vec<[Sum; 3]> {
    let block = |index: usize| {
        let mut sums = [Sum::default(); 3];
        let mut wave = Vec2::new(1.0, 0.0);
        for point in &points[index * points.len() / blocks..(index + 1) * points.len() / blocks] {
            for (sum, weight) in sums.iter_mut().zip([1.0, wave.x, wave.y]) {
                sum.points += point.to_vec2() * weight;
                sum.weights += weight;
            }
            wave = Vec2::new(wave.x * WAVE.x - wave.y * WAVE.y, wave.x * WAVE.y + wave.y * WAVE.x);
        }
        sums
    };
    (0..blocks).map(block).collect()
}

impl Fingerprint {
    pub fn of(trace: &Trace) -> Self {
        let count = trace.points.len();
        let size = bounds(&trace.points).size();
        let blocks = (count as f64 * size.max_side().max(0.0) / MOST_LEVERAGE).ceil() as usize;
        let in_microns = |[a, b, c]: [Sum; 3]| {
            [a.points.x, a.points.y, b.points.x, b.points.y, c.points.x, c.points.y]
                .map(|sum| (sum * 1e3).round() as i64)
        };
        let sums = sums(&within_reach(&trace.points), blocks.clamp(FEWEST_BLOCKS, MOST_BLOCKS).min(count));
        Self { marks: trace.marks, facts: trace.facts, sums: sums.into_iter().map(in_microns).collect() }
    }

    /// Where `trace` lies, if it is this drawing: as `expected` but for a shift, or else turned or scaled.
    pub fn find_in(&self, trace: &Trace, expected: Transform) -> Option<Sighted> {
        if (self.marks, self.facts) != (trace.marks, trace.facts) {
            return None;
        }
        let found = sums(&within_reach(&trace.points), self.sums.len());
        let stored = self
            .sums
            .iter()
            .flat_map(|block| block.as_chunks().0)
            .map(|&[x, y]| Vec2::new(x as f64, y as f64) / 1e3);
        let rows: Vec<(Vec2, Sum)> = stored.zip(found.into_iter().flatten()).collect();
        let count = trace.points.len().max(1) as f64;
        let plain = || rows.iter().step_by(3);
        let [from, to] = [plain().map(|row| row.0).sum::<Vec2>(), plain().map(|row| row.1.points).sum()]
            .map(|sum| sum / count);
        // About the two centroids, what is left is a matter of turning and scaling alone.
        let rows: Vec<[Vec2; 2]> = rows
            .iter()
            .map(|(stored, found)| [*stored - from * found.weights, found.points - to * found.weights])
            .collect();

        let expected = expected.with_translation(Vec2::ZERO);
        let sighted = |linear: Transform, is_only_shifted| {
            let fits = rows
                .iter()
                .all(|[stored, found]| (linear * stored.to_point()).distance(found.to_point()) <= SLACK);
            let placing = Transform::translate(to) * linear * Transform::translate(-from);
            fits.then_some(Sighted {
                placing: if rows.is_empty() { expected } else { placing },
                is_only_shifted,
            })
        };
        sighted(expected, true).or_else(|| {
            let fitted = least_squares(&rows, expected);
            let mut factors = fitted.as_coeffs().into_iter().zip(expected.as_coeffs());
            sighted(fitted, factors.all(|(fitted, meant)| (fitted - meant).abs() <= MATRIX_ROUNDING))
        })
    }
}

/// The linear map that best carries the first of each pair to the second, and is `expected` where they do not say.
fn least_squares(pairs: &[[Vec2; 2]], expected: Transform) -> Transform {
    const DOUBT: f64 = 1e-4;
    let moments = |side: usize, prior: Transform| {
        let products = pairs.iter().map(|pair| [pair[side] * pair[0].x, pair[side] * pair[0].y]);
        let [a, b, c, d, ..] = prior.as_coeffs().map(|factor| factor * DOUBT);
        let [x, y] = products
            .fold([Vec2::new(a, b), Vec2::new(c, d)], |sum, next| [sum[0] + next[0], sum[1] + next[1]]);
        Transform::new([x.x, x.y, y.x, y.y, 0.0, 0.0])
    };
    moments(1, expected) * moments(0, Transform::IDENTITY).inverse()
}

/// Programs that read JSON numbers as doubles would round a hash.
mod hex {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(hash: &u64, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{hash:016x}"))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
        u64::from_str_radix(&String::deserialize(deserializer)?, 16).map_err(D::Error::custom)
    }
}
