//! Text: the wording of each language, and shaping it into lines and paragraphs.

mod breaking;
mod breakpoints;
mod fonts;
mod glyphs;
mod line;
mod missing;
mod paragraph;
mod wording;

pub use breakpoints::Hyphenation;
pub use fonts::{Face, Fonts, MissingGlyph, TextStyle};
pub use line::{Align, TextLine};
pub use paragraph::{Paragraph, Setting, Span, append};
pub use wording::{Key, Wording};
