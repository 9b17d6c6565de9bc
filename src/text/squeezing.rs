//! One line in too little room: set smaller, and past that cut short.

use super::{Fonts, TextLine, TextStyle};
use crate::frame::{Cmyk, Color};
use crate::geometry::Mm;

/// No words are made smaller than this to fit.
pub const READING_SIZE: Mm = Mm::pt(5.0);

/// On a press, smaller type blurs unless it is black alone or bare paper.
const SMALLEST_COLOURED: Mm = Mm::pt(12.0);

fn shrunk(style: TextStyle, size: Mm) -> TextStyle {
    let Color { rgb, mut cmyk } = style.color;
    if SMALLEST_COLOURED.fits(style.size) && size < SMALLEST_COLOURED && cmyk.0[..3] != [0; 3] {
        cmyk = Cmyk([0, 0, 0, if rgb.luminance() < 0.3 { 100 } else { 0 }]);
    }
    TextStyle { size, color: Color { rgb, cmyk }, ..style }
}

impl Fonts {
    /// As [`Fonts::line`], made to fit `width`. Words that are cut short get a warning.
    pub fn line_within(&self, text: &str, style: TextStyle, width: Mm) -> TextLine {
        let line = self.line(text, style);
        if line.width.fits(width) {
            return line;
        }
        let size = style.size * (width.max(Mm(0.1)) / line.width);
        let least = shrunk(style, READING_SIZE.min(style.size));
        // Part of a number, or of a column's name, would be another.
        let has_words = text.chars().filter(|sign| sign.is_alphabetic()).count() > 3;
        if size >= least.size || !has_words {
            return self.line(text, shrunk(style, size));
        }
        self.line(&self.cut_short(text, |part| self.line(part, least).width.fits(width)), least)
    }

    /// The longest start of `text` that `fits` with an ellipsis after it.
    pub fn cut_short(&self, text: &str, fits: impl Fn(&str) -> bool) -> String {
        let ends: Vec<usize> = text.char_indices().map(|(at, _)| at).collect();
        let part = |end: usize| format!("{}…", text[..end].trim_end());
        let count = ends.partition_point(|end| fits(&part(*end)));
        self.note_cut(text, count);
        count.checked_sub(1).map_or_else(String::new, |last| part(ends[last]))
    }
}
