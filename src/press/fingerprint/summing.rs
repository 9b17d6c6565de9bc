//! Reduces a drawing to an exact hash of its facts, and sums of its points that forgive rounding.
//!
//! The points are taken in blocks. Each block has a plain sum, which changes when any of its points move
//! together, and two sums weighted by a wave, which change when they move apart. All three are linear in
//! the points, so the transform between two copies of a drawing can be recovered from their sums.

use std::borrow::Cow;

use kurbo::{Point, Vec2};
use serde::{Deserialize, Serialize};

use super::Trace;
use super::area::{Area, bounds, nearest};
use crate::geometry::Transform;

/// How many millimetres a sum may be off. One point that is 0.1 mm out puts it off by twice this.
const SLACK: f64 = 0.04;
/// With fewer blocks, a part that has moved could pass for a shift of the whole.
const FEWEST_BLOCKS: usize = 4;
/// Every tile of a very large board draws its whole background, and would otherwise need thousands of blocks.
const MOST_BLOCKS: usize = 128;
/// The limit on a block's number of points times the drawing's width. Within it, rounding a matrix to six
/// decimals moves a sum by less than the slack.
const MOST_POINTS_TIMES_WIDTH: f64 = 30_000.0;
/// How far rounding may move each factor of a matrix.
const MATRIX_ROUNDING: f64 = 1.5e-6;
/// Points are kept within this many millimetres of the middle of a drawing. No printed piece is so large, but
/// a path may stray further, and there the last digit of a page's scale would outweigh the slack.
const FURTHEST: f64 = 50_000.0;
/// The wave turns by this much from point to point. It is the golden angle, so the weights never repeat.
const WAVE: Vec2 = Vec2::new(-0.737_368_878_078_319_7, 0.675_490_294_261_523_8);

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Fingerprint {
    pub marks: usize,
    /// The hash of the facts of all the marks, in order.
    #[serde(with = "hex")]
    pub facts: u64,
    /// For each block, x and y of its three sums, in microns.
    sums: Vec<[i64; 6]>,
}

/// Where a drawing that matches a fingerprint lies.
#[derive(Debug, Clone, Copy)]
pub struct Match {
    /// Maps the coordinates in which the fingerprint was taken to those of the page.
    pub transform: Transform,
    /// Whether it is turned and scaled as was expected, so that at most it is shifted.
    pub is_only_shifted: bool,
}

#[derive(Clone, Copy, Default)]
struct WeightedSum {
    points: Vec2,
    weights: f64,
}

impl WeightedSum {
    fn add(&mut self, point: Point, weight: f64) {
        self.points += point.to_vec2() * weight;
        self.weights += weight;
    }
}

/// One sum as the fingerprint has it and as it was found, each taken about the centroid of its drawing.
struct SumPair {
    stored: Vec2,
    found: Vec2,
}

/// The longer side of the box round `points`.
fn width_of(points: &[Point]) -> f64 {
    bounds(points).size().max_side().max(0.0)
}

/// Pulls in any points that lie very far from the rest. `width` is the [`width_of`] them all.
fn without_outliers(points: &[Point], width: f64) -> Cow<'_, [Point]> {
    if width <= FURTHEST {
        return Cow::Borrowed(points);
    }
    let median = |coordinate: fn(&Point) -> f64| {
        let mut all = Vec::from_iter(points.iter().map(coordinate));
        all.sort_unstable_by(f64::total_cmp);
        all[all.len() / 2].midpoint(all[(all.len() - 1) / 2])
    };
    let middle = (median(|point| point.x), median(|point| point.y));
    let allowed = Area::from_center_size(middle, (2.0 * FURTHEST, 2.0 * FURTHEST));
    points.iter().map(|point| nearest(allowed, *point)).collect()
}

/// Splits the points into blocks, and gives the plain sum and the two weighted sums of each.
fn block_sums(points: &[Point], blocks: usize) -> Vec<[WeightedSum; 3]> {
    let turned =
        |wave: &Vec2| Some(Vec2::new(wave.x * WAVE.x - wave.y * WAVE.y, wave.x * WAVE.y + wave.y * WAVE.x));
    let longest = points.len().div_ceil(blocks.max(1));
    let waves = Vec::from_iter(std::iter::successors(Some(Vec2::new(1.0, 0.0)), turned).take(longest));
    let sums_of = |index: usize| {
        let [mut plain, mut by_cosine, mut by_sine] = [WeightedSum::default(); 3];
        let block = &points[index * points.len() / blocks..(index + 1) * points.len() / blocks];
        for (point, wave) in block.iter().zip(&waves) {
            plain.add(*point, 1.0);
            by_cosine.add(*point, wave.x);
            by_sine.add(*point, wave.y);
        }
        [plain, by_cosine, by_sine]
    };
    (0..blocks).map(sums_of).collect()
}

fn in_microns([a, b, c]: [WeightedSum; 3]) -> [i64; 6] {
    [a.points.x, a.points.y, b.points.x, b.points.y, c.points.x, c.points.y]
        .map(|sum| (sum * 1e3).round() as i64)
}

fn in_millimetres(&[ax, ay, bx, by, cx, cy]: &[i64; 6]) -> [Vec2; 3] {
    [(ax, ay), (bx, by), (cx, cy)].map(|(x, y)| Vec2::new(x as f64, y as f64) / 1e3)
}

impl Fingerprint {
    pub fn of(trace: &Trace) -> Self {
        let count = trace.points.len();
        let width = width_of(&trace.points);
        let needed = (count as f64 * width / MOST_POINTS_TIMES_WIDTH).ceil() as usize;
        let blocks = needed.clamp(FEWEST_BLOCKS, MOST_BLOCKS).min(count);
        let sums = block_sums(&without_outliers(&trace.points, width), blocks);
        Self { marks: trace.marks, facts: trace.facts, sums: sums.into_iter().map(in_microns).collect() }
    }

    /// Says where `trace` lies, if it is this drawing. `expected` is tried first, with any shift.
    pub fn find_in(&self, trace: &Trace, expected: Transform) -> Option<Match> {
        if (self.marks, self.facts) != (trace.marks, trace.facts) {
            return None;
        }
        let stored: Vec<[Vec2; 3]> = self.sums.iter().map(in_millimetres).collect();
        let found = block_sums(&without_outliers(&trace.points, width_of(&trace.points)), stored.len());
        let count = trace.points.len().max(1) as f64;
        let stored_centroid = stored.iter().map(|[plain, ..]| *plain).sum::<Vec2>() / count;
        let found_centroid = found.iter().map(|[plain, ..]| plain.points).sum::<Vec2>() / count;
        // About the two centroids, the sums can differ only by a linear map: a turn, a scale or a slant.
        let mut pairs = Vec::new();
        for (stored, found) in stored.iter().flatten().zip(found.iter().flatten()) {
            pairs.push(SumPair {
                stored: *stored - stored_centroid * found.weights,
                found: found.points - found_centroid * found.weights,
            });
        }

        let expected = expected.with_translation(Vec2::ZERO);
        if pairs.is_empty() {
            return Some(Match { transform: expected, is_only_shifted: true });
        }
        let fits = |linear: Transform| {
            pairs
                .iter()
                .all(|pair| (linear * pair.stored.to_point()).distance(pair.found.to_point()) <= SLACK)
        };
        let mut linear = expected;
        if !fits(linear) {
            linear = least_squares(&pairs, expected);
            if !fits(linear) {
                return None;
            }
        }
        let mut factors = linear.as_coeffs().into_iter().zip(expected.as_coeffs());
        Some(Match {
            transform: Transform::translate(found_centroid) * linear * Transform::translate(-stored_centroid),
            is_only_shifted: factors.all(|(found, meant)| (found - meant).abs() <= MATRIX_ROUNDING),
        })
    }
}

/// The linear map that best carries the stored sums to the found ones.
///
/// If the sums leave a direction open, as those of points on one line do, it follows `expected` there.
fn least_squares(pairs: &[SumPair], expected: Transform) -> Transform {
    const WEIGHT_OF_EXPECTATION: f64 = 1e-4;
    let moments = |side: fn(&SumPair) -> Vec2, prior: Transform| {
        let [a, b, c, d, ..] = prior.as_coeffs().map(|factor| factor * WEIGHT_OF_EXPECTATION);
        let mut first_column = Vec2::new(a, b);
        let mut second_column = Vec2::new(c, d);
        for pair in pairs {
            first_column += side(pair) * pair.stored.x;
            second_column += side(pair) * pair.stored.y;
        }
        Transform::new([first_column.x, first_column.y, second_column.x, second_column.y, 0.0, 0.0])
    };
    moments(|pair| pair.found, expected) * moments(|pair| pair.stored, Transform::IDENTITY).inverse()
}

/// Stores a hash as hexadecimal text, since programs that read JSON numbers as doubles would round it.
pub(super) mod hex {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(hash: &u64, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{hash:016x}"))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
        u64::from_str_radix(&String::deserialize(deserializer)?, 16).map_err(D::Error::custom)
    }
}
