//! How a build tells `check` what it meant, without the artwork and without certifying its own pages.
//!
//! A frame and a page read back from a PDF both become a [`Drawing`], a flat list of marks. The manifest
//! holds a [`Fingerprint`] of each face, and one of what lies round the faces on each page.

mod area;
mod drawing;
mod fingerprint;
mod flatten;
mod flaws;
mod mark;
mod outline;
pub mod precision;
#[cfg(test)]
mod tests;
mod trace;

pub use self::area::{Area, EVERYWHERE, overlap};
pub use self::drawing::Drawing;
pub use self::fingerprint::{Fingerprint, Sighted, digest, picture_digest};
pub use self::flatten::{Embedded, EmbeddedFont, EmbeddedPicture, Flattener};
pub use self::flaws::{Flaw, FlawKind, LEAST_DPI, Limits, TextLimit};
pub use self::mark::{Ink, LineStyle, Mark, MarkKind, Paint};
pub use self::trace::{Trace, Tracer};

/// In millimetres. Things this close are in the same place.
pub const TOLERANCE: f64 = 0.1;
