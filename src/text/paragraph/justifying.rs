//! Stretches a line to the width of its column.

use crate::geometry::Mm;
use crate::text::breaking::Chosen;
use crate::text::breakpoints::Break;
use crate::text::glyphs::TextUnit;

/// A justified line stays short rather than have its spaces grow more than this many times.
const WIDEST_SPACE: f64 = 3.0;
/// The same for the room that a Chinese or Japanese character takes.
const WIDEST_CHARACTER: f64 = 1.25;

/// Returns the width that the line has gained.
pub fn justify(units: &mut [TextUnit], line: &Chosen, width: Mm) -> Mm {
    let slack = width - line.width;
    let last = units.len().saturating_sub(1);
    let wide: Mm = units[..last].iter().filter(|unit| unit.is_wide).map(|unit| unit.width).sum();
    let spreads = wide > Mm::ZERO && slack > Mm::ZERO;
    let (elastic, widest) =
        if spreads { (wide + line.spaces, WIDEST_CHARACTER) } else { (line.spaces, WIDEST_SPACE) };
    if elastic <= Mm::ZERO {
        return Mm::ZERO;
    }
    let factor = (1.0 + slack / elastic).clamp(0.5, if line.ending == Break::Forced { 1.0 } else { widest });
    for unit in units[..last].iter_mut().filter(|unit| unit.is_space || spreads && unit.is_wide) {
        unit.width = unit.width * factor;
    }
    elastic * (factor - 1.0)
}
