//! A gradient to the digits that a PDF keeps, and the facts that it is known by.

use super::Paint;
use super::mark::Tag;
use super::precision::level;
use crate::checksum::mix;
use crate::frame::{Gradient, GradientKind, Stop};

/// Stops lie on a grid this fine, so that a reader's arithmetic gives the very levels that ours does.
const STEPS: u16 = 4096;
const SAMPLES: u16 = 256;
/// Less than any level between two stops lacks of the next whole one, and more than a reader's error.
const NUDGE: f64 = 0.5 / STEPS as f64;
/// Inks do not change evenly where light does, so a press gets this many stretches for each.
const PRESS_STRETCHES: u16 = 12;
const FOCUS_PARTS: f64 = 1e4;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Inks {
    /// Also opacity, as a mask has it.
    Grey = 1,
    Rgb = 3,
    Cmyk = 4,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Shading {
    pub inks: Inks,
    /// A radial one's x, y and radius.
    focus: Option<[i64; 3]>,
    /// From the first step to the last, with the level of each ink.
    knots: Vec<(u16, [u8; 4])>,
}

/// All about a shading but its place.
#[derive(Debug, Clone, Copy)]
pub struct ShadingFacts {
    pub(super) hash: u64,
    /// The heaviest of its colours.
    pub(super) paint: Paint,
}

fn step(stop: &Stop) -> u16 {
    (stop.offset.clamp(0.0, 1.0) * f64::from(STEPS)).round() as u16
}

fn between(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}

impl Inks {
    fn full(self) -> f64 {
        if self == Self::Cmyk { 100.0 } else { 255.0 }
    }
}

impl Shading {
    /// In CMYK if there is an ink limit.
    pub fn of_colors(gradient: &Gradient, ink_limit: Option<u16>) -> Self {
        let stops = &gradient.stops;
        let Some(limit) = ink_limit else {
            let inks = if gradient.is_grey() { Inks::Grey } else { Inks::Rgb };
            let levels = |[red, green, blue]: [u8; 3]| {
                if gradient.is_grey() { [red, 0, 0, 0] } else { [red, green, blue, 0] }
            };
            return Self::new(gradient, inks, stops.iter().map(|it| (step(it), levels(it.color.rgb.0))));
        };
        let stretches = stops.windows(2).flat_map(|ends| press_knots(&ends[0], &ends[1]));
        let knots = stretches.chain(stops.last().map(|last| (step(last), last.color.cmyk.0)));
        Self::new(gradient, Inks::Cmyk, knots.map(|(step, inks)| (step, within_limit(inks, limit))))
    }

    /// `None` if it is opaque.
    pub fn of_opacity(gradient: &Gradient) -> Option<Self> {
        let knots = gradient.stops.iter().map(|stop| (step(stop), [level(stop.opacity), 0, 0, 0]));
        (!gradient.is_opaque()).then(|| Self::new(gradient, Inks::Grey, knots))
    }

    fn new(gradient: &Gradient, inks: Inks, knots: impl Iterator<Item = (u16, [u8; 4])>) -> Self {
        let mut knots = Vec::from_iter(knots);
        let [first, last] = [knots.first(), knots.last()].map(|end| end.map_or([0; 4], |end| end.1));
        knots.insert(0, (0, first));
        knots.push((STEPS, last));
        // A sharp edge at either end needs room for the colour that runs on past it.
        let own = 1..knots.len() - 1;
        if knots[own.clone()].iter().any(|&(at, levels)| at == 0 && levels != first) {
            knots[own.clone()].iter_mut().for_each(|knot| knot.0 = knot.0.max(1));
        }
        if knots[own.clone()].iter().any(|&(at, levels)| at == STEPS && levels != last) {
            knots[own].iter_mut().for_each(|knot| knot.0 = knot.0.min(STEPS - 1));
        }
        let focus = match gradient.kind {
            GradientKind::Linear => None,
            GradientKind::Radial { focus } => {
                let radius = focus.radius.min(0.999);
                Some([focus.center.x, focus.center.y, radius].map(|it| (it * FOCUS_PARTS).round() as i64))
            }
        };
        Self { inks, focus, knots }
    }

    /// Four numbers for a line, or six for two circles.
    pub fn coordinates(&self) -> Vec<f32> {
        match self.focus.map(|focus| focus.map(|parts| (parts as f64 / FOCUS_PARTS) as f32)) {
            Some([x, y, radius]) => vec![x, y, radius, 0.0, 0.0, 1.0],
            None => vec![0.0, 0.0, 1.0, 0.0],
        }
    }

    /// Where each stretch starts, and the share of each ink at its two ends.
    pub fn stretches(&self) -> impl Iterator<Item = (f32, [Vec<f32>; 2])> {
        let shares = |levels: [u8; 4]| {
            levels[..self.inks as usize].iter().map(|it| (f64::from(*it) / self.inks.full()) as f32).collect()
        };
        let long = self.knots.windows(2).filter(|ends| ends[0].0 < ends[1].0);
        long.map(move |ends| (f32::from(ends[0].0) / f32::from(STEPS), [ends[0].1, ends[1].1].map(shares)))
    }

    pub fn facts(&self) -> ShadingFacts {
        ShadingFacts::of(self.inks, &self.coordinates(), |at| {
            let at = at * f64::from(STEPS);
            let next =
                self.knots.partition_point(|knot| f64::from(knot.0) <= at).clamp(1, self.knots.len() - 1);
            let [(start, from), (end, to)] = [self.knots[next - 1], self.knots[next]];
            let share = (at - f64::from(start)) / (f64::from(end) - f64::from(start));
            std::array::from_fn(|ink| between(from[ink].into(), to[ink].into(), share) / self.inks.full())
        })
    }
}

/// From one stop up to the next: the inks of the colours between, led over to each stop's own.
fn press_knots(from: &Stop, to: &Stop) -> impl Iterator<Item = (u16, [u8; 4])> {
    let start = step(from);
    let length = step(to).saturating_sub(step(from));
    let is_even = from.color == to.color || [from, to].iter().all(|stop| stop.color.cmyk.0[..3] == [0; 3]);
    let count = if is_even { 1 } else { length.clamp(1, PRESS_STRETCHES) };
    let from = from.color;
    let to = to.color;
    let [first, last] = [from, to].map(|color| {
        let plain = color.rgb.to_cmyk().0;
        [0, 1, 2, 3].map(|ink| f64::from(color.cmyk.0[ink]) - f64::from(plain[ink]))
    });
    (0..count).map(move |index| {
        let share = f64::from(index) / f64::from(count);
        let plain = from.mixed(to, share).rgb.to_cmyk().0;
        let ink = |ink: usize| f64::from(plain[ink]) + between(first[ink], last[ink], share);
        let inks = std::array::from_fn(|index| ink(index).round().clamp(0.0, 100.0) as u8);
        (start + (f64::from(length) * share) as u16, inks)
    })
}

/// Takes any excess from the three colours alike, so that the hue and the black stay.
fn within_limit([cyan, magenta, yellow, black]: [u8; 4], limit: u16) -> [u8; 4] {
    let colors = [cyan, magenta, yellow].map(u32::from);
    let room = u32::from(limit.saturating_sub(black.into()));
    let wanted = colors.iter().sum::<u32>().max(room).max(1);
    let [cyan, magenta, yellow] = colors.map(|ink| (ink * room / wanted) as u8);
    [cyan, magenta, yellow, black]
}

impl ShadingFacts {
    /// `shares` gives each ink, from 0 to 1, at a place along the shading.
    pub fn of(inks: Inks, coordinates: &[f32], mut shares: impl FnMut(f64) -> [f64; 4]) -> Self {
        let kind = coordinates.iter().map(|number| u64::from(number.to_bits()));
        let mut hash = kind.fold(mix(Tag::Shading as u64, inks as u64), mix);
        let mut heaviest = [0; 4];
        let total = |levels: [u8; 4]| levels.map(u16::from).iter().sum::<u16>();
        for sample in 0..SAMPLES {
            let at = (f64::from(sample) + 0.5) / f64::from(SAMPLES);
            let levels = shares(at).map(|share| (share * inks.full() + NUDGE) as u8);
            hash = mix(hash, u32::from_le_bytes(levels).into());
            heaviest = if total(levels) > total(heaviest) { levels } else { heaviest };
        }
        let [first, second, third, _] = heaviest;
        let paint = match inks {
            Inks::Grey => Paint::Cmyk([0, 0, 0, 100]),
            Inks::Rgb => Paint::Rgb([first, second, third]),
            Inks::Cmyk => Paint::Cmyk(heaviest),
        };
        Self { hash, paint }
    }
}
