//! Reads a user's art, SVG drawings and pictures alike, into frames. usvg resolves the SVG.

mod art;
mod clip;
mod gradient;
mod painter;
mod paths;
mod pixels;
mod reader;
mod stand_ins;
mod text;
mod typefaces;
pub mod xml;

pub use resvg::usvg;

pub use self::art::{Art, physical_size};
pub use self::painter::SetText;
pub use self::paths::silhouette;
pub use self::reader::{Parsed, Reader, Unparsed};
use self::typefaces::Request;
pub use self::typefaces::{Typeface, Typefaces};
use crate::geometry::Mm;

/// SVG's unit.
pub const PIXEL: Mm = Mm::inches(1.0 / 96.0);
