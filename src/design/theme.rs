//! The palette that every piece draws from.

use crate::frame::{Cmyk, Color, Rgb};

#[derive(Debug, Clone)]
pub struct Theme {
    /// Large areas stay unprinted.
    pub ink_saver: bool,
    /// Text and lines. On a press, black alone.
    pub ink: Color,
    /// Lesser text. On a press, black alone.
    pub muted: Color,
    /// Fine lines. On a press, black alone.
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
}

impl Theme {
    pub const GROUND: Color = Color::new(0x1F3550, [90, 62, 22, 50]);
    pub const ALERT: Color = Color::new(0xA82800, [10, 92, 100, 22]);

    pub fn new(ground: Color, alert: Color, ink_saver: bool) -> Self {
        let ink = Color::new(0x1B2430, [0, 0, 0, 100]);
        Self {
            ink_saver,
            ink,
            muted: Color::new(0x5C6570, [0, 0, 0, 70]),
            rule: Color::new(0xA9AFB6, [0, 0, 0, 40]),
            ground,
            on_ground: if ground.rgb.luminance() < 0.3 { Color::WHITE } else { ink },
            sand: Color::new(0xF6EFDF, [2, 4, 13, 0]),
            mist: pale(ground, 0.12),
            brass: Color::new(0xC2A56B, [20, 30, 64, 6]),
            back: if ink_saver { Color::WHITE } else { Color::new(0xE2C689, [10, 20, 52, 0]) },
            alert,
        }
    }

    /// The tone of a cell of a chequered board, in its warm part or its cool, contrasting one.
    pub fn cell(&self, contrast: bool, dark: bool) -> Color {
        const DUNE: Color = Color::new(0xE9DBBA, [7, 12, 30, 0]);
        match (self.ink_saver, contrast, dark) {
            (false, false, false) => self.sand.tint(0.7),
            (false, false, true) => DUNE,
            (false, true, false) => pale(self.ground, 0.4),
            (false, true, true) => pale(self.ground, 0.58),
            (true, false, false) => Color::WHITE,
            (true, false, true) => DUNE.tint(0.36),
            (true, true, false) => pale(self.ground, 0.1),
            (true, true, true) => pale(self.ground, 0.19),
        }
    }
}

/// A light tone of a deep colour. A plain tint of one looks grey, so it is brightened first.
fn pale(deep: Color, strength: f64) -> Color {
    let brightest = f64::from(deep.rgb.0.into_iter().max().unwrap_or(0).max(1));
    let gain = (150.0 / brightest).clamp(1.0, 2.0);
    let [cyan, magenta, yellow, black] = deep.cmyk.0;
    let rgb = Rgb(deep.rgb.0.map(|level| (f64::from(level) * gain) as u8));
    Color { rgb, cmyk: Cmyk([cyan, magenta, yellow, (f64::from(black) / gain / gain) as u8]) }.tint(strength)
}
