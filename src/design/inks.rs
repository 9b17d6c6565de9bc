//! Whether the inks that a user gives for a colour are anything like it.

use crate::diagnostic::Diagnostic;
use crate::frame::Color;

/// The share of light that each ink at full strength leaves, roughly, on coated paper.
const SOLIDS: [f64; 4] = [0.3, 0.2, 0.87, 0.02];
/// At this contrast between the two, lettering that reads on one is lost on the other.
const MISLEADING: f64 = 3.0;

/// What lies on a colour is chosen by its RGB value, and may vanish on other inks. `key` is its table.
pub fn unlike_inks(key: &str, Color { rgb, cmyk }: Color) -> Option<Diagnostic> {
    let left = |(ink, solid): (u8, f64)| {
        let share = f64::from(ink) / 100.0;
        // Dots spread on paper, most of all in the middle tones.
        1.0 - (1.0 - solid) * (share + 0.8 * share * (1.0 - share))
    };
    let ratio = (cmyk.0.into_iter().zip(SOLIDS).map(left).product::<f64>() + 0.05) / (rgb.luminance() + 0.05);
    let way = if ratio > 1.0 { "lighter" } else { "darker" };
    (cmyk != rgb.to_cmyk() && ratio.max(ratio.recip()) > MISLEADING).then(|| {
        Diagnostic::new(format!(
            "`{key}.cmyk` is much {way} than `{key}.color`, {rgb}, so what is printed on it may vanish on a press"
        ))
        .hint("give `color` and `cmyk` that look alike")
    })
}
