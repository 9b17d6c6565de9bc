//! Stretches or shrinks a line to the width of its column.

use super::breaking::{ChosenLine, Goal};
use super::breakpoints::Break;
use super::shaping::TextUnit;
use crate::geometry::Mm;

/// A line stays short if filling it would make its spaces more than this many times as wide.
const MOST_SPACE_STRETCH: f64 = 3.0;
/// A line stays short if filling it would make its Chinese or Japanese characters take this many times the
/// room.
const MOST_CHARACTER_STRETCH: f64 = 1.25;

/// Changes the widths of the spaces in `units`, and of any wide characters. Returns the width gained.
pub fn justify(units: &mut [TextUnit], line: &ChosenLine, width: Mm, goal: Goal) -> Mm {
    // Space after the last unit would not show.
    let Some((_, units)) = units.split_last_mut() else { return Mm::ZERO };
    let slack = width - line.width;
    let wide_width: Mm = units.iter().filter(|unit| unit.is_wide).map(|unit| unit.width).sum();
    let spreads_characters = wide_width > Mm::ZERO && slack > Mm::ZERO;
    let elastic_width = if spreads_characters { wide_width + line.space_width } else { line.space_width };
    if elastic_width <= Mm::ZERO {
        return Mm::ZERO;
    }
    let most_stretch = if line.ending == Break::Forced {
        1.0
    } else if spreads_characters {
        MOST_CHARACTER_STRETCH
    } else if goal == Goal::FirstFit {
        // A drawing program fills the line, however it looks.
        f64::INFINITY
    } else {
        MOST_SPACE_STRETCH
    };
    let factor = (1.0 + slack / elastic_width).clamp(0.5, most_stretch);
    for unit in units {
        if unit.is_space || (spreads_characters && unit.is_wide) {
            unit.width = unit.width * factor;
        }
    }
    elastic_width * (factor - 1.0)
}
