//! Warns when the CMYK inks that a user gives for a colour look nothing like its RGB value.

use crate::diagnostic::Diagnostic;
use crate::frame::{Cmyk, Color};

/// The share of light that each ink at full strength leaves, roughly, on coated paper.
const SOLID_REFLECTANCE: [f64; 4] = [0.3, 0.2, 0.87, 0.02];
/// If the two versions of a colour contrast more than this, text that reads on one is lost on the other.
const MOST_CONTRAST: f64 = 3.0;

/// Returns a warning if a colour's inks are much lighter or darker than its RGB value. `key` names its table
/// in the kit file.
///
/// Text on a colour is made black or white by the RGB value alone, so it may vanish on such inks.
pub fn warn_if_inks_differ(key: &str, color: Color) -> Option<Diagnostic> {
    let Color { rgb, cmyk } = color;
    let ratio = (luminance_on_paper(cmyk) + 0.05) / (rgb.luminance() + 0.05);
    if color.has_derived_inks() || ratio.max(ratio.recip()) <= MOST_CONTRAST {
        return None;
    }
    let way = if ratio > 1.0 { "lighter" } else { "darker" };
    let message = format!(
        "`{key}.cmyk` is much {way} than `{key}.color`, {rgb}, so what is printed on it may vanish on a press"
    );
    Some(Diagnostic::new(message).hint("give `color` and `cmyk` that look alike"))
}

/// Estimates the share of light that paper reflects once these inks are on it.
fn luminance_on_paper(cmyk: Cmyk) -> f64 {
    let mut luminance = 1.0;
    for (percent, solid) in cmyk.0.into_iter().zip(SOLID_REFLECTANCE) {
        let share = f64::from(percent) / 100.0;
        // Dots spread on paper, most of all in the middle tones.
        let coverage = share + 0.8 * share * (1.0 - share);
        luminance *= 1.0 - (1.0 - solid) * coverage;
    }
    luminance
}
