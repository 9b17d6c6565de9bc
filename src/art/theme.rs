//! The palette that every piece draws from.

use crate::frame::Color;
use crate::kit::{Style, Suit};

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
    suits: [Color; 3],
}

impl Theme {
    pub fn new(style: &Style, ink_saver: bool) -> Self {
        let ink = Color::new(0x1B2430, [0, 0, 0, 100]);
        Self {
            ink_saver,
            ink,
            muted: Color::new(0x5C6570, [0, 0, 0, 70]),
            rule: Color::new(0xA9AFB6, [0, 0, 0, 40]),
            ground: style.ground,
            on_ground: if style.ground.rgb.luminance() < 0.3 { Color::WHITE } else { ink },
            sand: Color::new(0xF6EFDF, [2, 4, 13, 0]),
            mist: style.ground.tint(0.1),
            suits: Suit::ALL.map(|suit| style.suit(suit).color),
        }
    }

    pub fn suit(&self, suit: Suit) -> Color {
        self.suits[suit as usize]
    }
}
