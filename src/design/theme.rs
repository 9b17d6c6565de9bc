//! Derives the palette of a job from its ground colour.

use crate::frame::{Cmyk, Color, Rgb};

const INK: Color = Color::BLACK;

/// The two tones that alternate on a chequered board.
#[derive(Debug, Clone, Copy)]
struct Chequer {
    light: Color,
    dark: Color,
}

#[derive(Debug, Clone)]
pub struct Theme {
    /// Whether large areas stay unprinted.
    pub ink_saver: bool,
    /// The colour of text and lines. It prints with black ink alone, so small type stays sharp.
    pub ink: Color,
    /// The grey of less important text. It prints with black ink alone.
    pub muted: Color,
    /// The grey of fine lines. It prints with black ink alone.
    pub rule: Color,
    /// The deep colour of backs, borders and covers. It mixes inks, so small text and thin lines would blur
    /// in it.
    pub ground: Color,
    /// The colour of text and lines that lie on the ground colour.
    pub on_ground: Color,
    /// A warm, light tone for panels.
    pub sand: Color,
    /// A cool, light tone for panels.
    pub mist: Color,
    /// A warm middle tone for ornament.
    pub brass: Color,
    /// The colour of the backs of the cards.
    pub back: Color,
    /// The colour of what must catch the eye in a diagram.
    pub alert: Color,
    warm_cells: Chequer,
    cool_cells: Chequer,
}

impl Theme {
    pub const GROUND: Color = Color::new(0x1F3550, [90, 62, 22, 50]);
    pub const ALERT: Color = Color::new(0xA82800, [10, 92, 100, 22]);

    pub fn new(ground: Color, alert: Color, ink_saver: bool) -> Self {
        Self {
            ink_saver,
            ink: INK,
            muted: Color::new(0x646464, [0, 0, 0, 70]),
            rule: Color::new(0xAEAEAE, [0, 0, 0, 40]),
            ground,
            on_ground: ink_or_white(INK, ground),
            sand: Color::new(0xF6EFDF, [2, 4, 13, 0]),
            mist: pale(ground, 0.12),
            brass: Color::new(0xC2A56B, [20, 30, 64, 6]),
            back: if ink_saver { Color::WHITE } else { Color::new(0xE2C689, [10, 20, 52, 0]) },
            alert: if alert.rgb.contrast(Color::WHITE.rgb) >= 3.0 { alert } else { Self::ALERT },
            warm_cells: warm_cells(ink_saver),
            cool_cells: cool_cells(ground, ink_saver),
        }
    }

    /// Returns the colour of a cell of a chequered board. A board is warm, except in its contrasting part.
    pub fn cell(&self, is_contrasting: bool, is_dark: bool) -> Color {
        let tones = if is_contrasting { self.cool_cells } else { self.warm_cells };
        if is_dark { tones.dark } else { tones.light }
    }

    /// Returns the ground colour, or white when ink is saved.
    pub fn printed_ground(&self) -> Color {
        if self.ink_saver { Color::WHITE } else { self.ground }
    }

    /// Returns the colour for words on the ground. When ink is saved, the ground is bare paper.
    pub fn text_on_ground(&self) -> Color {
        if self.ink_saver { self.ink } else { self.on_ground }
    }

    /// Makes all cells light enough for black numerals to have a contrast of 7:1. The cells stay 1.5:1 apart.
    pub fn with_light_cells(self) -> Self {
        if self.ink_saver {
            return self;
        }
        let warm_cells = Chequer {
            light: Color::new(0xF2E8CE, [3, 7, 21, 0]),
            dark: Color::new(0xCDBA8C, [18, 22, 48, 3]),
        };
        let cool_cells = Chequer {
            light: Color::new(0xD4EAFB, [16, 3, 0, 0]),
            dark: Color::new(0x74AEE0, [55, 22, 0, 0]),
        };
        Self { warm_cells, cool_cells, ..self }
    }

    /// Returns ink or white, whichever stands out more on `ground`.
    pub fn legible_on(&self, ground: Color) -> Color {
        ink_or_white(self.ink, ground)
    }
}

fn ink_or_white(ink: Color, ground: Color) -> Color {
    let contrast = |color: Color| color.rgb.contrast(ground.rgb);
    if contrast(ink) > contrast(Color::WHITE) { ink } else { Color::WHITE }
}

fn warm_cells(ink_saver: bool) -> Chequer {
    const CREAM: Color = Color::new(0xF3EAD3, [3, 6, 19, 0]);
    const DUNE: Color = Color::new(0xD6BC86, [14, 24, 54, 2]);
    if ink_saver {
        Chequer { light: Color::WHITE, dark: DUNE.tint(0.24) }
    } else {
        Chequer { light: CREAM, dark: DUNE }
    }
}

/// Returns two tones of the ground colour, at fixed luminances. Whatever the ground, any two of a board's
/// four tones then have a contrast of 1.5:1, and ink or white has 4.5:1 on each. Saving ink gives up the
/// first.
fn cool_cells(ground: Color, ink_saver: bool) -> Chequer {
    let tone = |luminance| with_luminance(pale(ground, 1.0), luminance);
    if ink_saver {
        // Both are well darker than the warm tones, so that they stand out in grey too.
        Chequer { light: tone(0.67), dark: tone(0.57) }
    } else {
        Chequer { light: tone(0.172), dark: tone(0.092) }
    }
}

/// Mixes `color` with white or with ink until it reaches the `wanted` luminance.
fn with_luminance(color: Color, wanted: f64) -> Color {
    let is_too_dark = |color: Color| color.rgb.luminance() < wanted;
    let towards = if is_too_dark(color) { Color::WHITE } else { INK };
    let mut mixes = (0..=200).map(|step| color.mixed(towards, f64::from(step) / 200.0));
    mixes.find(|mix| is_too_dark(*mix) != is_too_dark(color)).unwrap_or(towards)
}

/// Returns a light tone of a deep colour. A plain tint would look grey, so the colour is brightened first.
fn pale(deep: Color, strength: f64) -> Color {
    let brightest = f64::from(deep.rgb.0.into_iter().max().unwrap_or(0).max(1));
    let gain = (150.0 / brightest).clamp(1.0, 2.0);
    let [cyan, magenta, yellow, black] = deep.cmyk.0;
    let rgb = Rgb(deep.rgb.0.map(|level| (f64::from(level) * gain) as u8));
    let cmyk = Cmyk([cyan, magenta, yellow, (f64::from(black) / gain / gain) as u8]);
    Color { rgb, cmyk }.tint(strength)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_stay_apart_and_legible_on_any_ground() {
        let levels = [0, 40, 90, 160, 220, 255];
        let grounds =
            levels.iter().flat_map(|r| levels.iter().flat_map(move |g| levels.map(|b| Rgb([*r, *g, b]))));
        for rgb in grounds.chain([Theme::GROUND.rgb]) {
            let theme = Theme::new(Color { rgb, cmyk: rgb.to_cmyk() }, rgb.into(), false);
            assert!(
                theme.on_ground.rgb.contrast(rgb) >= 3.9 && theme.alert.rgb.contrast(Color::WHITE.rgb) >= 3.0,
                "{rgb}"
            );
            let tones = [
                theme.warm_cells.light,
                theme.warm_cells.dark,
                theme.cool_cells.light,
                theme.cool_cells.dark,
            ];
            for (index, tone) in tones.iter().enumerate() {
                assert!(theme.legible_on(*tone).rgb.contrast(tone.rgb) >= 4.5, "{rgb}: {}", tone.rgb);
                assert!(tones[..index].iter().all(|other| other.rgb.contrast(tone.rgb) >= 1.5), "{rgb}");
            }
        }
    }
}
