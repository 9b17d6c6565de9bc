//! What the PDF writer tells of its own choices.

use rustc_hash::FxHashMap;

use super::Area;
use crate::frame::{Cmyk, Font, Picture};

/// How the PDFs of a build hold its colours, fonts, pictures and frames.
#[derive(Default)]
pub struct Embedded {
    /// In percent, if colours are CMYK.
    pub ink_limit: Option<u16>,
    /// Text in any other font is written as outlines.
    pub fonts: Vec<EmbeddedFont>,
    /// Digests, by [`Embedded::picture_key`].
    pub pictures: FxHashMap<(usize, Option<Cmyk>), u32>,
    /// By their addresses, the frames that are written as forms.
    pub forms: FxHashMap<usize, EmbeddedForm>,
}

pub struct EmbeddedFont {
    pub font: Font,
    /// Of the subset.
    pub digest: u32,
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
    /// The address of its image, and what that is flattened on, if it has to be.
    pub fn picture_key(picture: &Picture, is_cmyk: bool) -> (usize, Option<Cmyk>) {
        let backdrop = picture.backdrop.filter(|_| is_cmyk && picture.image.has_transparency());
        (std::sync::Arc::as_ptr(&picture.image).addr(), backdrop.map(|color| color.cmyk))
    }
}
