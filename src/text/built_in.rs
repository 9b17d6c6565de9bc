//! Holds the fonts that are compiled in. Each is parsed when it is first used.

use std::sync::LazyLock;

use crate::frame::Font;

macro_rules! font {
    ($name:literal) => {
        LazyLock::new(|| {
            let data: &[u8] = include_bytes!(concat!("../../templates/fonts/", $name, ".ttf"));
            Font::parse(data).expect("the built-in fonts parse")
        })
    };
}

/// The sans face: regular at index 0, and bold at index 1.
pub static SANS: [LazyLock<Font>; 2] = [font!("Jost-Regular"), font!("Jost-SemiBold")];
/// The letters and accents that [`SANS`] lacks, in the same two weights.
pub static MORE_SANS: [LazyLock<Font>; 2] = [font!("MoreLetters-Regular"), font!("MoreLetters-SemiBold")];
/// The serif face: regular at index 0, and bold at index 1.
pub static SERIF: [LazyLock<Font>; 2] = [font!("Literata-Regular"), font!("Literata-Bold")];
pub static SERIF_ITALIC: LazyLock<Font> = font!("Literata-Italic");
pub static SYMBOLS: LazyLock<Font> = font!("GameSymbols-Regular");

pub fn all() -> impl Iterator<Item = Font> {
    let all = SANS.iter().chain(&SERIF).chain([&SERIF_ITALIC]).chain(&MORE_SANS).chain([&SYMBOLS]);
    all.map(|font| Font::clone(font))
}
