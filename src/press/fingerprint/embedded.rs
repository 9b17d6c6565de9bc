//! Describes the choices of the PDF exporter that affect what a reader finds on a page.

use rustc_hash::FxHashMap;

use super::Area;
use crate::frame::{Cmyk, Font, Picture};
use crate::hash::Digest;

/// How the PDFs of a build hold its colours, fonts, pictures and frames.
#[derive(Default)]
pub struct Embedded {
    /// The ink limit in percent. There is one exactly if colours are written as CMYK.
    pub ink_limit: Option<u16>,
    /// Text in any other font is written as outlines.
    pub fonts: Vec<EmbeddedFont>,
    /// The checksum of each image object.
    pub pictures: FxHashMap<PictureKey, u32>,
    /// The frames that are written as forms, by their digests.
    pub forms: FxHashMap<Digest, EmbeddedForm>,
}

pub struct EmbeddedFont {
    pub font: Font,
    /// The CRC-32 of the subset.
    pub checksum: u32,
    /// Each glyph's number in the subset, by its number in the whole font.
    pub codes: Vec<u16>,
}

pub struct EmbeddedForm {
    /// The form's `BBox`, to which a reader clips it.
    pub bounds: Area,
    /// Whether every group refers to the form, or only layers and masks do.
    pub is_shared: bool,
}

/// Tells the image objects of a PDF apart. One image makes several if it is blended with several backdrops.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PictureKey {
    image: Digest,
    /// The colour with which its transparent pixels are blended. That is only done in CMYK.
    pub backdrop: Option<Cmyk>,
}

impl PictureKey {
    pub fn of(picture: &Picture, is_cmyk: bool) -> Self {
        let backdrop = picture.backdrop.filter(|_| is_cmyk && picture.image.has_transparency());
        Self { image: picture.image.digest(), backdrop: backdrop.map(|color| color.cmyk) }
    }
}
