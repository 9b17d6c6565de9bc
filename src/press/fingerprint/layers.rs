//! Records how marks are composited with what lies under them.
//!
//! That becomes one of the facts of each mark, and not a mark of its own, since a writer may make a shape
//! transparent either directly or as a group of one.

use super::Drawing;
use super::mark::Tag;
use super::precision::level;
use crate::checksum::mix;
use crate::frame::{Blend, Layer};

/// The blend modes with their names in a PDF. Fingerprints hold indices into this, so its order is fixed.
pub const BLEND_MODES: [(Blend, &str); 16] = [
    (Blend::Normal, "Normal"),
    (Blend::Multiply, "Multiply"),
    (Blend::Screen, "Screen"),
    (Blend::Overlay, "Overlay"),
    (Blend::Darken, "Darken"),
    (Blend::Lighten, "Lighten"),
    (Blend::ColorDodge, "ColorDodge"),
    (Blend::ColorBurn, "ColorBurn"),
    (Blend::HardLight, "HardLight"),
    (Blend::SoftLight, "SoftLight"),
    (Blend::Difference, "Difference"),
    (Blend::Exclusion, "Exclusion"),
    (Blend::Hue, "Hue"),
    (Blend::Saturation, "Saturation"),
    (Blend::Color, "Color"),
    (Blend::Luminosity, "Luminosity"),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Compositing {
    /// It runs from 0 for invisible to 255 for opaque.
    pub opacity: u8,
    /// An index into [`BLEND_MODES`].
    pub blend: usize,
    pub has_mask: bool,
}

impl Compositing {
    pub const PLAIN: Self = Self { opacity: u8::MAX, blend: 0, has_mask: false };

    pub fn of(layer: &Layer) -> Self {
        // PDF has no mode that adds colours, and `Screen` comes nearest.
        let blend = if layer.blend == Blend::PlusLighter { Blend::Screen } else { layer.blend };
        let blend = BLEND_MODES.iter().position(|(mode, _)| *mode == blend).unwrap_or_default();
        Self { opacity: level(layer.opacity), blend, has_mask: layer.mask.is_some() }
    }
}

/// What the open layers and masks add to a mark.
#[derive(Clone, Copy, Default)]
pub(super) struct OpenLayers {
    pub facts: Option<u64>,
    pub is_mask: bool,
}

impl Drawing {
    pub(super) fn open_layers(&self) -> OpenLayers {
        self.layers.last().copied().unwrap_or_default()
    }

    pub fn begin_layer(&mut self, compositing: Compositing) {
        let mut open = self.open_layers();
        let Compositing { opacity, blend, has_mask } = compositing;
        if compositing != Compositing::PLAIN {
            let own = [Tag::Layer as u64, opacity.into(), blend as u64, has_mask.into()];
            open.facts = Some(own.into_iter().fold(open.facts.unwrap_or_default(), mix));
        }
        self.layers.push(open);
    }

    /// Opens a mask. Its marks come before those of its layer, and leave no ink.
    pub fn begin_mask(&mut self, is_alpha: bool) {
        let facts = [Tag::Mask as u64, is_alpha.into()].into_iter().fold(0, mix);
        self.layers.push(OpenLayers { facts: Some(facts), is_mask: true });
    }

    /// Closes the innermost layer or mask.
    pub fn end_layer(&mut self) {
        self.layers.pop();
    }
}
