//! Takes the fingerprints by which `check` knows what a build meant to draw, without having its artwork.
//!
//! A build flattens each frame into a [`Drawing`], which is a flat list of marks, and `check` does the same
//! with each page that it reads from a PDF. The manifest holds a [`Fingerprint`] of each face, and one of
//! what lies round the faces on each page. They are taken from the frames and not from the written pages,
//! so a mistake in writing a PDF does not pass for correct.
//!
//! A mark has *points*, which move when it is moved or scaled, and *facts*, which do not: its kind, its
//! colour, its glyph or picture, and the number of its points.

mod area;
mod artwork;
mod drawing;
mod embedded;
mod flatten;
mod flaws;
mod layers;
mod mark;
mod outline;
pub mod precision;
mod shading;
mod summing;
#[cfg(test)]
mod tests;
mod trace;

pub use self::area::{Area, EVERYWHERE, narrowed, overlap};
pub use self::artwork::{ArtworkSum, ArtworkSums};
pub use self::drawing::Drawing;
pub use self::embedded::{Embedded, EmbeddedFont, EmbeddedForm, PictureKey};
pub use self::flatten::Flattener;
pub use self::flaws::{Flaw, FlawKind, LEAST_DPI, Limits, TextLimit};
pub use self::layers::{BLEND_MODES, Compositing};
pub use self::mark::{GlyphId, LineStyle, Mark, MarkKind, Paint};
pub use self::shading::{ColorSpace, Interval, PRESS_INTERVALS, Shading, ShadingFacts, mixed_on_press};
pub use self::summing::{Fingerprint, Match};
pub use self::trace::{RunHashes, Trace};

/// Things that lie within this many millimetres of each other count as being in the same place.
pub const TOLERANCE: f64 = 0.1;
