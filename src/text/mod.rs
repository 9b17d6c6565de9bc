//! Text: the wording of each language, and shaping it into lines and paragraphs.

mod decode;
mod fonts;
mod line;
mod paragraph;
mod wording;

pub use decode::{Source, read_text};
pub use fonts::{Face, Fonts, Lack, TextStyle};
pub use line::{Align, TextLine};
pub use paragraph::{Paragraph, Span};
pub use wording::Wording;
