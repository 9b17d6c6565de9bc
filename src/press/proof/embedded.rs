//! What the PDF writer tells of its own choices.

use rustc_hash::FxHashMap;

use super::Area;
use crate::frame::{Cmyk, Font, Picture};
use crate::hash::Digest;

/// How the PDFs of a build hold its colours, fonts, pictures and frames.
#[derive(Default)]
pub struct Embedded {
    /// In percent, if colours are CMYK.
    pub ink_limit: Option<u16>,
    /// Text in any other font is written as outlines.
    pub fonts: Vec<EmbeddedFont>,
    /// Checksums, by [`Embedded::picture_key`].
    pub pictures: FxHashMap<(Digest, Option<Cmyk>), u32>,
    /// By their digests, the frames that are written as forms.
    pub forms: FxHashMap<Digest, EmbeddedForm>,
}

pub struct EmbeddedFont {
    pub font: Font,
    /// Of the subset.
    pub checksum: u32,
    /// Each glyph's number in the subset, by its number in the whole font.
    pub codes: Vec<u16>,
}

pub struct EmbeddedForm {
    /// A form is clipped to this.
    pub bounds: Area,
    /// Whether every group refers to the form, or only layers and masks do.
    pub is_shared: bool,
}

impl Embedded {
    /// The digest of its image, and what that is flattened on, if it has to be.
    pub fn picture_key(picture: &Picture, is_cmyk: bool) -> (Digest, Option<Cmyk>) {
        let backdrop = picture.backdrop.filter(|_| is_cmyk && picture.image.has_transparency());
        (picture.image.digest(), backdrop.map(|color| color.cmyk))
    }
}
