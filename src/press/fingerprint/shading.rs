//! Rounds a gradient to what a PDF shading keeps of it, and takes the facts by which it is known.

use super::Paint;
use super::mark::Tag;
use super::precision::level;
use crate::checksum::mix;
use crate::frame::{Cmyk, Color, Gradient, GradientKind, Stop, within_ink_limit};

/// Stops are moved onto a grid of this many steps,
/// so that a reader's arithmetic gives the same levels as ours.
const STEPS: u16 = 4096;
/// A shading's facts are its colours at this many places.
const SAMPLES: u16 = 256;
/// Is added to a sampled level before it is rounded down. It is more than a reader's error, and less than the
/// distance from any fractional level to the next whole one.
const NUDGE: f64 = 0.5 / STEPS as f64;
/// What changes evenly in RGB does not in CMYK, so for a press each interval is split into this many.
pub const PRESS_INTERVALS: u16 = 12;
/// The focus of a radial shading is rounded to this many parts of a unit.
const FOCUS_PARTS: f64 = 1e4;
/// A reader takes a focus that is nearer than this to the outer circle for no gradient at all.
const LARGEST_FOCUS: f64 = 0.995;

/// The value of each is its number of components.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum ColorSpace {
    /// This also serves for the opacity in a mask.
    Grey = 1,
    Rgb = 3,
    Cmyk = 4,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Shading {
    pub color_space: ColorSpace,
    /// For a radial shading, the x, y and radius of its focus.
    focus: Option<[i64; 3]>,
    /// They run in order from step 0 to [`STEPS`].
    stops: Vec<RoundedStop>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct RoundedStop {
    step: u16,
    /// The level of each component. Those that the colour space lacks are 0.
    levels: [u8; 4],
}

/// The part of a shading between two stops. All its numbers run from 0 to 1.
pub struct Interval {
    pub start: f32,
    pub from: Vec<f32>,
    pub to: Vec<f32>,
}

/// Everything about a shading except its place.
#[derive(Debug, Clone, Copy)]
pub struct ShadingFacts {
    pub(super) hash: u64,
    /// The colour in it whose components add up to the most, to be held against the ink limit.
    pub(super) paint: Paint,
}

fn step(stop: &Stop) -> u16 {
    (stop.offset.clamp(0.0, 1.0) * f64::from(STEPS)).round() as u16
}

fn between(from: f64, to: f64, share: f64) -> f64 {
    from + (to - from) * share
}

impl ColorSpace {
    fn max_level(self) -> f64 {
        if self == Self::Cmyk { 100.0 } else { 255.0 }
    }
}

impl Shading {
    /// The shading of a gradient's colours. It is in CMYK if there is an ink limit.
    pub fn of_colors(gradient: &Gradient, ink_limit: Option<u16>) -> Self {
        if let Some(limit) = ink_limit {
            return Self::for_press(gradient, limit);
        }
        let is_grey = gradient.is_grey();
        let rounded = |stop: &Stop| {
            let [red, green, blue] = stop.color.rgb.0;
            RoundedStop {
                step: step(stop),
                levels: if is_grey { [red, 0, 0, 0] } else { [red, green, blue, 0] },
            }
        };
        let color_space = if is_grey { ColorSpace::Grey } else { ColorSpace::Rgb };
        Self::new(gradient, color_space, gradient.stops.iter().map(rounded).collect())
    }

    fn for_press(gradient: &Gradient, ink_limit: u16) -> Self {
        let mut stops: Vec<_> =
            gradient.stops.windows(2).flat_map(|ends| press_stops(ends[0], ends[1])).collect();
        if let Some(last) = gradient.stops.last() {
            stops.push(RoundedStop { step: step(last), levels: last.color.cmyk.0 });
        }
        for stop in &mut stops {
            stop.levels = within_ink_limit(stop.levels, ink_limit.into());
        }
        Self::new(gradient, ColorSpace::Cmyk, stops)
    }

    /// The shading of a gradient's opacity, unless it is opaque.
    pub fn of_opacity(gradient: &Gradient) -> Option<Self> {
        if gradient.is_opaque() {
            return None;
        }
        let rounded = |stop: &Stop| RoundedStop { step: step(stop), levels: [level(stop.opacity), 0, 0, 0] };
        Some(Self::new(gradient, ColorSpace::Grey, gradient.stops.iter().map(rounded).collect()))
    }

    fn new(gradient: &Gradient, color_space: ColorSpace, mut stops: Vec<RoundedStop>) -> Self {
        let first = stops.first().map_or([0; 4], |stop| stop.levels);
        let last = stops.last().map_or([0; 4], |stop| stop.levels);
        // A sharp edge at either end is moved in by a step,
        // to leave room for the colour that runs on past it.
        let has_edge_at = |step, levels| stops.iter().any(|stop| stop.step == step && stop.levels != levels);
        let lowest = if has_edge_at(0, first) { 1 } else { 0 };
        let highest = if has_edge_at(STEPS, last) { STEPS - 1 } else { STEPS };
        for stop in &mut stops {
            stop.step = stop.step.clamp(lowest, highest);
        }
        stops.insert(0, RoundedStop { step: 0, levels: first });
        stops.push(RoundedStop { step: STEPS, levels: last });
        let focus = match gradient.kind {
            GradientKind::Linear => None,
            GradientKind::Radial { focus } => {
                let numbers = [focus.center.x, focus.center.y, focus.radius.min(LARGEST_FOCUS)];
                Some(numbers.map(|number| (number * FOCUS_PARTS).round() as i64))
            }
        };
        Self { color_space, focus, stops }
    }

    /// Its `Coords` in a PDF: four numbers for a line, or six for two circles.
    pub fn coordinates(&self) -> Vec<f32> {
        match self.focus.map(|focus| focus.map(|parts| (parts as f64 / FOCUS_PARTS) as f32)) {
            Some([x, y, radius]) => vec![x, y, radius, 0.0, 0.0, 1.0],
            None => vec![0.0, 0.0, 1.0, 0.0],
        }
    }

    /// The intervals between its stops, without those of no length.
    pub fn intervals(&self) -> impl Iterator<Item = Interval> {
        self.stops.windows(2).filter(|ends| ends[0].step < ends[1].step).map(|ends| Interval {
            start: f32::from(ends[0].step) / f32::from(STEPS),
            from: self.components(ends[0]),
            to: self.components(ends[1]),
        })
    }

    fn components(&self, stop: RoundedStop) -> Vec<f32> {
        let levels = &stop.levels[..self.color_space as usize];
        levels.iter().map(|level| (f64::from(*level) / self.color_space.max_level()) as f32).collect()
    }

    /// Its components, from 0 to 1, at an offset from 0 to 1.
    fn sample(&self, offset: f64) -> [f64; 4] {
        let step = offset * f64::from(STEPS);
        let next =
            self.stops.partition_point(|stop| f64::from(stop.step) <= step).clamp(1, self.stops.len() - 1);
        let from = self.stops[next - 1];
        let to = self.stops[next];
        let share = (step - f64::from(from.step)) / (f64::from(to.step) - f64::from(from.step));
        std::array::from_fn(|index| {
            between(from.levels[index].into(), to.levels[index].into(), share) / self.color_space.max_level()
        })
    }

    pub fn facts(&self) -> ShadingFacts {
        ShadingFacts::of(self.color_space, &self.coordinates(), |offset| self.sample(offset))
    }
}

/// The colour that a press prints `share` of the way along a gradient.
///
/// Its inks are the RGB mix converted by formula. The two ends may have inks that differ from the formula's, so
/// that difference is mixed in as well.
pub fn mixed_on_press(from: Color, to: Color, share: f64) -> Color {
    let [first_difference, last_difference] = [from, to].map(|color| {
        let by_formula = color.rgb.to_cmyk().0;
        [0, 1, 2, 3].map(|ink| f64::from(color.cmyk.0[ink]) - f64::from(by_formula[ink]))
    });
    let rgb = from.mixed(to, share).rgb;
    let by_formula = rgb.to_cmyk().0;
    let inks = std::array::from_fn(|ink| {
        let level = f64::from(by_formula[ink]) + between(first_difference[ink], last_difference[ink], share);
        level.round().clamp(0.0, 100.0) as u8
    });
    Color { rgb, cmyk: Cmyk(inks) }
}

/// The CMYK stops from `from` up to but not including `to`.
fn press_stops(from: Stop, to: Stop) -> impl Iterator<Item = RoundedStop> {
    let start = step(&from);
    let length = step(&to).saturating_sub(start);
    let is_black_only = |color: Color| color.cmyk.0[..3] == [0; 3];
    let changes_evenly = from.color == to.color || is_black_only(from.color) && is_black_only(to.color);
    let count = if changes_evenly { 1 } else { length.clamp(1, PRESS_INTERVALS) };
    (0..count).map(move |index| {
        let share = f64::from(index) / f64::from(count);
        let levels = mixed_on_press(from.color, to.color, share).cmyk.0;
        RoundedStop { step: start + (f64::from(length) * share) as u16, levels }
    })
}

impl ShadingFacts {
    /// `sample` gives the shading's components, from 0 to 1, at an offset from 0 to 1.
    pub fn of(color_space: ColorSpace, coordinates: &[f32], mut sample: impl FnMut(f64) -> [f64; 4]) -> Self {
        let mut hash = mix(Tag::Shading as u64, color_space as u64);
        for coordinate in coordinates {
            hash = mix(hash, coordinate.to_bits().into());
        }
        let total = |levels: [u8; 4]| levels.map(u16::from).iter().sum::<u16>();
        let mut heaviest = [0; 4];
        for index in 0..SAMPLES {
            let offset = (f64::from(index) + 0.5) / f64::from(SAMPLES);
            let levels = sample(offset).map(|component| (component * color_space.max_level() + NUDGE) as u8);
            hash = mix(hash, u32::from_le_bytes(levels).into());
            if total(levels) > total(heaviest) {
                heaviest = levels;
            }
        }
        let paint = match color_space {
            ColorSpace::Grey => Paint::Cmyk([0, 0, 0, 100]),
            ColorSpace::Rgb => Paint::Rgb([heaviest[0], heaviest[1], heaviest[2]]),
            ColorSpace::Cmyk => Paint::Cmyk(heaviest),
        };
        Self { hash, paint }
    }
}
