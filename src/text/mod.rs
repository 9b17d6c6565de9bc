//! Holds the wording of each language, reads inline Markdown, and shapes text into lines and paragraphs.

mod accents;
mod breaking;
mod breakpoints;
pub mod built_in;
mod cascade;
mod fonts;
mod glyphs;
mod line;
pub mod markdown;
mod missing;
mod paragraph;
mod scripts;
mod shaper;
mod squeezing;
mod wording;

pub use accents::is_accent;
pub use breakpoints::Hyphenation;
pub use fonts::{Face, Fonts, TextStyle};
pub use line::{Align, TextLine};
pub use missing::MissingGlyph;
pub use paragraph::{Line, Paragraph, Setting, Span, append};
pub use shaper::{Features, Letter};
pub use squeezing::READING_SIZE;
pub use wording::{Key, Wording};
