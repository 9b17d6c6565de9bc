//! Fits one line into too little room: it is set smaller, and cut short if that is not enough.

use super::{Fonts, TextLine, TextStyle};
use crate::frame::{Cmyk, Color};
use crate::geometry::Mm;

/// Words that have to be smaller than this to fit get a warning.
pub const READING_SIZE: Mm = Mm::pt(5.0);
/// Words that do not fit even at this size are cut short, which is a misprint.
pub const LEAST_SIZE: Mm = Mm::pt(2.0);

/// On a press, type smaller than this blurs unless it is black ink alone or bare paper.
const SMALLEST_COLOURED: Mm = Mm::pt(12.0);

/// Returns `style` at a smaller size. Coloured type that becomes too small for a press turns black or white
/// there.
fn shrunk(style: TextStyle, size: Mm) -> TextStyle {
    let Color { rgb, mut cmyk } = style.color;
    let becomes_small = SMALLEST_COLOURED.fits(style.size) && size < SMALLEST_COLOURED;
    let has_coloured_ink = cmyk.0[..3] != [0; 3];
    if becomes_small && has_coloured_ink {
        let black = if rgb.luminance() < 0.3 { 100 } else { 0 };
        cmyk = Cmyk([0, 0, 0, black]);
    }
    TextStyle { size, color: Color { rgb, cmyk }, ..style }
}

impl Fonts {
    /// Shapes `text` as one line that fits `width`.
    pub fn line_within(&self, text: &str, style: TextStyle, width: Mm) -> TextLine {
        let line = self.line(text, style);
        if line.width.fits(width) {
            return line;
        }
        let size = style.size * (width.max(Mm(0.1)) / line.width);
        let smallest = shrunk(style, LEAST_SIZE.min(style.size));
        // A number or a short code is never cut, because what was left would read as a different one.
        let has_words = text.chars().filter(|sign| sign.is_alphabetic()).count() > 3;
        if size >= smallest.size || !has_words {
            if has_words && size < READING_SIZE.min(style.size) {
                self.note_small(text, size);
            }
            return self.line(text, shrunk(style, size));
        }
        let shortened = self.cut_short(text, |part| self.line(part, smallest).width.fits(width));
        self.line(&shortened, smallest)
    }

    /// Returns the longest start of `text` that `fits` with an ellipsis after it, and notes a misprint.
    pub fn cut_short(&self, text: &str, fits: impl Fn(&str) -> bool) -> String {
        let possible_ends: Vec<usize> = text.char_indices().map(|(at, _)| at).collect();
        let cut_at = |end: usize| format!("{}…", text[..end].trim_end());
        let count = possible_ends.partition_point(|end| fits(&cut_at(*end)));
        self.note_cut(text, count);
        if count == 0 { String::new() } else { cut_at(possible_ends[count - 1]) }
    }
}
