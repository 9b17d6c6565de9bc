//! The palette that every piece draws from.

use crate::frame::{Cmyk, Color, Rgb};

const INK: Color = Color::BLACK;

#[derive(Debug, Clone)]
pub struct Theme {
    /// Large areas stay unprinted.
    pub ink_saver: bool,
    /// Text and lines. This and the next two take black ink alone.
    pub ink: Color,
    /// Lesser text.
    pub muted: Color,
    /// Fine lines.
    pub rule: Color,
    /// The deep colour of backs, borders and covers. Not for small text or thin lines.
    pub ground: Color,
    /// Text and lines on the ground.
    pub on_ground: Color,
    /// A warm, light tone for panels.
    pub sand: Color,
    /// A cool, light tone for panels.
    pub mist: Color,
    /// A warm middle tone for ornament.
    pub brass: Color,
    /// The backs of the cards.
    pub back: Color,
    /// For what must catch the eye in a diagram.
    pub alert: Color,
    /// Warm and then cool; light and then dark.
    cells: [[Color; 2]; 2],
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
            on_ground: legible(INK, ground),
            sand: Color::new(0xF6EFDF, [2, 4, 13, 0]),
            mist: pale(ground, 0.12),
            brass: Color::new(0xC2A56B, [20, 30, 64, 6]),
            back: if ink_saver { Color::WHITE } else { Color::new(0xE2C689, [10, 20, 52, 0]) },
            alert: if alert.rgb.contrast(Color::WHITE.rgb) >= 3.0 { alert } else { Self::ALERT },
            cells: cells(ground, ink_saver),
        }
    }

    /// The tone of a cell of a chequered board, in its warm part or its cool, contrasting one.
    pub fn cell(&self, contrast: bool, dark: bool) -> Color {
        self.cells[usize::from(contrast)][usize::from(dark)]
    }

    /// For words on the ground colour, which is not printed when saving ink.
    pub fn lettering(&self) -> Color {
        if self.ink_saver { self.ink } else { self.on_ground }
    }

    /// With cells that are all light enough for black numerals at 7:1, and still 1.5:1 apart.
    pub fn with_light_cells(self) -> Self {
        let warm = [Color::new(0xF2E8CE, [3, 7, 21, 0]), Color::new(0xCDBA8C, [18, 22, 48, 3])];
        let cool = [Color::new(0xD4EAFB, [16, 3, 0, 0]), Color::new(0x74AEE0, [55, 22, 0, 0])];
        let cells = if self.ink_saver { self.cells } else { [warm, cool] };
        Self { cells, ..self }
    }

    /// Ink or white, whichever stands out more on `ground`.
    pub fn legible_on(&self, ground: Color) -> Color {
        legible(self.ink, ground)
    }
}

fn legible(ink: Color, ground: Color) -> Color {
    let contrast = |color: Color| color.rgb.contrast(ground.rgb);
    if contrast(ink) > contrast(Color::WHITE) { ink } else { Color::WHITE }
}

/// Any two tones are 1.5:1 apart, and ink or white has 4.5:1 on each, whatever the ground colour.
/// Tones that save ink are nearer together.
fn cells(ground: Color, ink_saver: bool) -> [[Color; 2]; 2] {
    const CREAM: Color = Color::new(0xF3EAD3, [3, 6, 19, 0]);
    const DUNE: Color = Color::new(0xD6BC86, [14, 24, 54, 2]);
    let cool = |luminance| with_luminance(pale(ground, 1.0), luminance);
    if !ink_saver {
        [[CREAM, DUNE], [cool(0.172), cool(0.092)]]
    } else {
        [[Color::WHITE, DUNE.tint(0.3)], [cool(0.76), cool(0.6)]]
    }
}

/// `color`, lightened with white or darkened with ink.
fn with_luminance(color: Color, wanted: f64) -> Color {
    let is_too_dark = |color: Color| color.rgb.luminance() < wanted;
    let towards = if is_too_dark(color) { Color::WHITE } else { INK };
    let mut mixes = (0..=200).map(|step| color.mixed(towards, f64::from(step) / 200.0));
    mixes.find(|mix| is_too_dark(*mix) != is_too_dark(color)).unwrap_or(towards)
}

/// A light tone of a deep colour. A plain tint of one looks grey, so it is brightened first.
fn pale(deep: Color, strength: f64) -> Color {
    let brightest = f64::from(deep.rgb.0.into_iter().max().unwrap_or(0).max(1));
    let gain = (150.0 / brightest).clamp(1.0, 2.0);
    let [cyan, magenta, yellow, black] = deep.cmyk.0;
    let rgb = Rgb(deep.rgb.0.map(|level| (f64::from(level) * gain) as u8));
    Color { rgb, cmyk: Cmyk([cyan, magenta, yellow, (f64::from(black) / gain / gain) as u8]) }.tint(strength)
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
            let tones = theme.cells.as_flattened();
            for (index, tone) in tones.iter().enumerate() {
                assert!(theme.legible_on(*tone).rgb.contrast(tone.rgb) >= 4.5, "{rgb}: {}", tone.rgb);
                assert!(tones[..index].iter().all(|other| other.rgb.contrast(tone.rgb) >= 1.5), "{rgb}");
            }
        }
    }
}
