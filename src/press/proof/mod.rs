//! How a build tells `check` what it meant, without the artwork and without certifying its own pages.
//!
//! A frame and a page read back from a PDF both become a [`Drawing`], a flat list of marks. The manifest
//! holds a [`Fingerprint`] of each face, and one of what lies round the faces on each page.

mod area;
mod drawing;
mod embedded;
mod fingerprint;
mod flatten;
mod flaws;
mod layers;
mod mark;
mod outline;
pub mod precision;
mod shading;
#[cfg(test)]
mod tests;
mod trace;

pub use self::area::{Area, EVERYWHERE, overlap};
pub use self::drawing::Drawing;
pub use self::embedded::{Embedded, EmbeddedFont, EmbeddedForm};
pub use self::fingerprint::{Fingerprint, Sighted};
pub use self::flatten::Flattener;
pub use self::flaws::{Flaw, FlawKind, LEAST_DPI, Limits, TextLimit};
pub use self::layers::{BLEND_MODES, Compositing};
pub use self::mark::{LineStyle, Mark, MarkKind, Paint};
pub use self::shading::{Inks, Shading, ShadingFacts};
pub use self::trace::{Trace, Tracer};

/// In millimetres. Things this close are in the same place.
pub const TOLERANCE: f64 = 0.1;
