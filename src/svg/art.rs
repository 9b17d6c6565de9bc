//! Defines finished artwork, which is a raster picture, an SVG drawing or a part of a PDF.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use svgtypes::{Length, LengthUnit};

use super::plain::Excerpt;
use super::xml::{self, Node};
use super::{PIXEL, Parsed, object_path};
use crate::checksum::crc32;
use crate::diagnostic::{Diagnostic, Source};
use crate::frame::Image;
use crate::geometry::Size;
use crate::hash::Digest;
use crate::pdf::Clipping;

#[derive(Clone)]
pub enum Art {
    Picture(Arc<Image>),
    Drawing(Arc<Drawing>),
    /// A page of a PDF, or a card on one.
    Clipping(Arc<Clipping>),
}

pub struct Drawing {
    pub(super) source: Source,
    pub(super) digest: Digest,
    pub(super) parsed: Parsed,
    pub(super) own_size: Option<Size>,
    /// Set if it is only one object of its file.
    pub(super) excerpt: Option<Excerpt>,
}

impl Art {
    pub fn path(&self) -> &Path {
        match self {
            Self::Picture(image) => image.path(),
            Self::Drawing(drawing) => &drawing.source.path,
            Self::Clipping(clipping) => &clipping.path,
        }
    }

    /// The path by which [`super::Reader::art_or_object`] opens it again.
    pub(super) fn address(&self) -> PathBuf {
        if let Self::Drawing(drawing) = self
            && let Some(excerpt) = &drawing.excerpt
        {
            return object_path(self.path(), &excerpt.id);
        }
        self.path().to_owned()
    }

    /// Its size at 96 pixels to the inch, as SVG counts them.
    pub fn size(&self) -> Size {
        match self {
            Self::Picture(image) => {
                let (columns, rows) = image.dimensions();
                Size::new(PIXEL * columns.into(), PIXEL * rows.into())
            }
            Self::Drawing(drawing) => drawing.parsed.size(),
            Self::Clipping(clipping) => clipping.frame.size,
        }
    }

    /// The size that its file says it is to be printed at.
    pub fn own_size(&self) -> Option<Size> {
        match self {
            Self::Picture(image) => image.own_size(),
            Self::Drawing(drawing) => drawing.own_size,
            Self::Clipping(clipping) => Some(clipping.frame.size),
        }
    }

    /// The CRC-32 of its file.
    pub fn checksum(&self) -> u32 {
        match self {
            Self::Picture(image) => image.checksum(),
            Self::Drawing(drawing) => crc32([drawing.source.text.as_bytes()]),
            Self::Clipping(clipping) => clipping.checksum,
        }
    }

    /// What of it will not print as it was designed.
    pub fn misprints(&self) -> Vec<Diagnostic> {
        match self {
            Self::Picture(image) => image.warnings().iter().filter(|it| it.is_misprint).cloned().collect(),
            Self::Drawing(drawing) => drawing.parsed.misprints.clone(),
            Self::Clipping(clipping) => clipping.misprints.clone(),
        }
    }

    pub(super) fn digest(&self) -> Digest {
        match self {
            Self::Picture(image) => image.digest(),
            Self::Drawing(drawing) => drawing.digest,
            Self::Clipping(clipping) => clipping.digest(),
        }
    }
}

/// The size of a drawing's page, if it is given in physical units and not in pixels.
pub fn physical_size(root: Node) -> Option<Size> {
    let side = |name| {
        let text = root.attribute(name)?.trim();
        let is_pixels = matches!(text.parse::<Length>().ok()?.unit, LengthUnit::None | LengthUnit::Px);
        xml::length(text).filter(|_| !is_pixels).map(|pixels| PIXEL * pixels)
    };
    // Inkscape saves 88.9 as 88.900002.
    Some(Size::new(side("width")?.rounded_to_microns(), side("height")?.rounded_to_microns()))
}
