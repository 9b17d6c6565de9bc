//! The grids and purchase slips of Strategy.

use super::{Artwork, Page};
use crate::diagnostic::Result;
use crate::frame::Frame;
use crate::plan::Sheet;

/// The grids, or one of `grid` × `grid` cells, and then the purchase slips.
pub fn pages(_art: &Artwork, sheet: Sheet, _grid: Option<usize>) -> Result<Vec<Page>> {
    Ok(vec![Page::new(Frame::new(sheet.size))])
}
