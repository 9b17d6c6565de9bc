//! The kit's emblem: a flower of 54 petals, one for each card of the small set.

use crate::frame::{Color, Frame};
use crate::geometry::outline::{joined, polygon};
use crate::geometry::{Mm, Path, Point, Transform};
use crate::threefold::art::symbols::silhouette::facet_tone;
use crate::threefold::kit::Suit;

/// The share of the radius that the petals leave free in the middle.
pub const HEART: f64 = 0.42;

const PETALS_IN_A_RING: usize = 18;
/// Where the rings of petals start, are widest and end, from the heart outwards.
const RADII: [f64; 5] = [HEART, 0.545, 0.69, 0.85, 1.0];
/// What the gaps between petals leave of each.
const PETAL_SCALE: f64 = 0.86;

/// The petals in the suits' colours, which wind outwards in spirals.
pub fn coloured(suit_colors: [Color; 3], radius: Mm) -> Frame {
    let mut frame = Frame::default();
    for suit in Suit::ALL {
        let petals = petals(radius).filter(|petal| petal.suit == suit).collect::<Vec<_>>();
        let color = suit_colors[suit as usize];
        frame.fill(joined(petals.iter().map(Petal::whole)), color);
        frame.fill(joined(petals.iter().map(Petal::half)), facet_tone(color));
    }
    frame
}

/// The petals in one colour.
pub fn toned(color: Color, radius: Mm) -> Frame {
    let mut frame = Frame::default();
    frame.fill(joined(petals(radius).map(|petal| petal.whole())), color);
    frame
}

struct Petal {
    suit: Suit,
    /// Root, left, tip, right.
    corners: [Point; 4],
}

impl Petal {
    fn whole(&self) -> Path {
        polygon(self.corners)
    }

    fn half(&self) -> Path {
        polygon([self.corners[0], self.corners[2], self.corners[3]])
    }
}

fn petals(radius: Mm) -> impl Iterator<Item = Petal> {
    let step = 360.0 / PETALS_IN_A_RING as f64;
    (0..3).flat_map(move |ring| {
        (0..PETALS_IN_A_RING).map(move |index| {
            let degrees = step * (index as f64 + ring as f64 / 2.0);
            let at = |turn: f64, level: usize| {
                Point::ORIGIN.towards(degrees + turn * step, radius * RADII[ring + level])
            };
            let middle = at(0.0, 1);
            let shrunk = |corner: Point| {
                middle.moved((corner.x - middle.x) * PETAL_SCALE, (corner.y - middle.y) * PETAL_SCALE)
            };
            Petal {
                suit: Suit::ALL[index % 3],
                corners: [at(0.0, 0), at(-0.5, 1), at(0.0, 2), at(0.5, 1)].map(shrunk),
            }
        })
    })
}

/// The petals of one ring of a pattern, and how much larger each ring is than the last.
const PATTERN_PETALS: u16 = 36;
const GROWTH: f64 = 1.13;

/// A point of a pattern, counted in petals round the ring and in rings outwards from `inner`.
fn in_pattern(inner: Mm, petals: f64, rings: f64) -> Point {
    Point::ORIGIN.towards(petals * 360.0 / f64::from(PATTERN_PETALS), inner * GROWTH.powf(rings))
}

fn rings(inner: Mm, outer: Mm) -> impl Iterator<Item = f64> {
    (0..).map(f64::from).take_while(move |ring| inner * GROWTH.powf(*ring) < outer)
}

/// Rings of half petals that grow from `inner` until they have passed `outer`.
pub fn ripples(color: Color, inner: Mm, outer: Mm) -> Frame {
    let petal = |at: f64| {
        polygon([(0.0, 0.0), (0.0, 2.0), (0.5, 1.0)].map(|(round, out)| in_pattern(inner, at + round, out)))
    };
    let mut first = Frame::default();
    first.fill(joined((0..PATTERN_PETALS).map(f64::from).map(petal)), color);
    let first = first.shared();
    let mut frame = Frame::default();
    for ring in rings(inner, outer) {
        let turn = Transform::rotate(std::f64::consts::PI * ring / f64::from(PATTERN_PETALS));
        frame.group(first.clone(), turn * Transform::scale(GROWTH.powf(ring)), None);
    }
    frame
}

/// The corners of whole petals, set a little apart. The pattern is its own mirror image.
pub fn scales(inner: Mm, outer: Mm) -> impl Iterator<Item = Vec<Point>> {
    const CORNERS: [(f64, f64); 4] = [(0.0, 0.22), (-0.39, 1.0), (0.0, 1.78), (0.39, 1.0)];
    rings(inner, outer).flat_map(move |ring| {
        let petal =
            move |at: f64| CORNERS.map(|(round, out)| in_pattern(inner, at + round + ring / 2.0, ring + out));
        (0..PATTERN_PETALS).map(move |index| petal(f64::from(index)).to_vec())
    })
}
