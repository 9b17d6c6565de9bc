//! Reads a user's artwork, both SVG drawings and pictures, into frames.
//!
//! usvg resolves a drawing's styles and references into a simple tree. The painter turns that tree
//! into a frame's items, and has resvg rasterise whatever a frame cannot express.

mod art;
mod clip;
mod gradient;
mod objects;
mod painter;
mod paths;
mod plain;
mod raster;
mod reader;
mod text;
pub mod xml;

pub use resvg::usvg;

pub use self::art::{Art, physical_size};
pub use self::objects::object_path;
pub use self::paths::silhouette;
pub use self::plain::PLACE_IN_TEMPLATE;
pub use self::reader::{ParseError, Parsed, Reader};
pub use self::text::{
    Alignment, Extent, Lettering, Piece, SetText, TextPiece, Typefaces, Typesetter, lay_out, marks, spans,
};
use crate::geometry::Mm;

/// The length of one SVG user unit.
pub const PIXEL: Mm = Mm::inches(1.0 / 96.0);
