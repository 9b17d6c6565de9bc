//! Draws the kit's flower, which has a petal for each of the small set's 54 cards, and the background
//! patterns that echo it.

use crate::frame::{Color, Frame};
use crate::geometry::outline::{joined, polygon};
use crate::geometry::{Mm, Path, Point, Transform};
use crate::threefold::art::symbols::silhouette::facet_tone;
use crate::threefold::kit::Suit;

const PETALS_IN_A_RING: usize = 18;
/// Shares of the flower's radius. A petal starts at one, is widest at the next, and ends at the one after.
const RADII: [f64; 5] = [0.42, 0.545, 0.69, 0.85, 1.0];
/// Each petal is shrunk to this share of its size, which leaves gaps between them.
const PETAL_SCALE: f64 = 0.86;

/// The flower in the suits' colours, which wind outwards in spirals.
pub fn coloured(suit_colors: [Color; 3], radius: Mm) -> Frame {
    let mut frame = Frame::default();
    for suit in Suit::ALL {
        let petals = petals(radius).into_iter().filter(|petal| petal.suit == suit).collect::<Vec<_>>();
        let color = suit_colors[suit as usize];
        frame.fill(joined(petals.iter().map(Petal::whole)), color);
        frame.fill(joined(petals.iter().map(Petal::half)), facet_tone(color));
    }
    frame
}

/// The flower in one colour.
pub fn in_one_colour(color: Color, radius: Mm) -> Frame {
    let mut frame = Frame::default();
    frame.fill(joined(petals(radius).iter().map(Petal::whole)), color);
    frame
}

struct Petal {
    suit: Suit,
    /// The root, the left corner, the tip and the right corner.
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

fn petals(radius: Mm) -> Vec<Petal> {
    let step = 360.0 / PETALS_IN_A_RING as f64;
    let mut petals = Vec::new();
    for ring in 0..3 {
        for index in 0..PETALS_IN_A_RING {
            let degrees = step * (index as f64 + ring as f64 / 2.0);
            let at = |steps_aside: f64, level: usize| {
                Point::ORIGIN.towards(degrees + steps_aside * step, radius * RADII[ring + level])
            };
            let middle = at(0.0, 1);
            let corners = [at(0.0, 0), at(-0.5, 1), at(0.0, 2), at(0.5, 1)].map(|corner| {
                middle.moved((corner.x - middle.x) * PETAL_SCALE, (corner.y - middle.y) * PETAL_SCALE)
            });
            petals.push(Petal { suit: Suit::ALL[index % 3], corners });
        }
    }
    petals
}

/// The number of petals in each ring of a background pattern.
const PATTERN_PETALS: u16 = 36;
/// Each ring of a background pattern is this many times as large as the one inside it.
const GROWTH: f64 = 1.13;

/// A point of a pattern, counted in petals round the ring and in rings outwards from `inner`.
fn in_pattern(inner: Mm, petals: f64, rings: f64) -> Point {
    Point::ORIGIN.towards(petals * 360.0 / f64::from(PATTERN_PETALS), inner * GROWTH.powf(rings))
}

/// Numbers the rings of a pattern that starts at the radius `inner` and goes on past `outer`.
fn rings(inner: Mm, outer: Mm) -> impl Iterator<Item = f64> {
    (0..).map(f64::from).take_while(move |ring| inner * GROWTH.powf(*ring) < outer)
}

/// The background pattern of the cover and the box: rings of half petals, from `inner` to past `outer`.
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

/// The background pattern of a card's back, as the corners of each petal. It is its own mirror image.
pub fn spaced_petals(inner: Mm, outer: Mm) -> Vec<Vec<Point>> {
    const CORNERS: [(f64, f64); 4] = [(0.0, 0.22), (-0.39, 1.0), (0.0, 1.78), (0.39, 1.0)];
    let mut petals = Vec::new();
    for ring in rings(inner, outer) {
        for at in (0..PATTERN_PETALS).map(f64::from) {
            let corners = CORNERS.map(|(round, out)| in_pattern(inner, at + round + ring / 2.0, ring + out));
            petals.push(corners.to_vec());
        }
    }
    petals
}
