//! What a sheet carries besides its pieces: rulers, labels, and marks to cut, fold and glue by.

mod rulers;

pub use rulers::{BAND, furnish, label, ruler};

use crate::geometry::Mm;

/// The width of every mark's line.
pub const LINE: Mm = Mm(0.15);
