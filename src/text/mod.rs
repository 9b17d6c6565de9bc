//! Holds the wording of each language, reads inline Markdown, and shapes text into lines and paragraphs.

mod accents;
pub mod built_in;
mod cascade;
mod fitting;
mod fonts;
mod line;
pub mod markdown;
mod missing;
mod paragraph;
mod placing;
mod scripts;
mod shaper;
mod system;
mod wording;

pub use accents::is_accent;
pub use fitting::{LEAST_SIZE, READING_SIZE};
pub use fonts::{Face, Fonts, TextStyle};
pub use line::{Align, TextLine};
pub use paragraph::{Hyphenation, Line, LineOptions, Paragraph, Span};
pub use placing::append;
pub use scripts::is_wide;
pub use shaper::{Features, ShapedGlyph};
pub use wording::{Key, Wording};
