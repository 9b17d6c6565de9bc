//! Defines what a cutting machine is given: paths to follow, or pictures to print and cut round.

use super::Page;
use crate::frame::Frame;
use crate::geometry::{Path, Transform};
use crate::press::marks::CutPaths;

/// The paths for one printed page.
#[derive(Clone)]
pub struct CutSheet {
    pub paths: CutPaths,
    /// The index of the printed sheet among those of its piece.
    pub leaf: usize,
}

/// A picture for a machine that prints it, and cuts round whatever is not transparent.
#[derive(Clone)]
pub struct CutOut {
    /// The picture's path in the output folder.
    pub path: String,
    pub page: Page,
    /// The part of the picture that is not transparent.
    pub shapes: Path,
}

impl CutOut {
    pub const FOLDER: &str = "cricut";

    /// The path of the picture at `index`, of `count` with this name.
    pub(super) fn path(name: &str, index: usize, count: usize) -> String {
        numbered(Self::FOLDER, name, index, count, "png")
    }

    /// Crops `page` to what `paths` cut out of it, once `onto_page` has moved them into place.
    pub(super) fn new(path: String, page: &Page, paths: &CutPaths, onto_page: Transform) -> Self {
        let bounds = paths.bounds().transformed(onto_page);
        let mut frame = Frame::new(bounds.size());
        let cropping = bounds.top_left().translation().inverse();
        frame.group(page.uncorrected.clone(), cropping, None);
        Self { path, page: Page::new(frame), shapes: cropping * onto_page * paths.shapes() }
    }
}

/// A path such as `svg/cards-01.svg`. The number has two digits, or as many as `count` has.
pub fn numbered(folder: &str, name: &str, index: usize, count: usize, extension: &str) -> String {
    let digits = count.to_string().len().max(2);
    format!("{folder}/{name}-{:0digits$}.{extension}", index + 1)
}
