//! How marks are laid on what lies under them. It becomes a fact of each mark, since a writer may
//! make a thing see-through by itself or as a group of one.

use super::Drawing;
use super::mark::Tag;
use super::precision::level;
use crate::checksum::mix;
use crate::frame::{Blend, Layer};

/// By their names in a PDF.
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

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Compositing {
    /// In 255ths.
    pub opacity: u8,
    /// Its place among the [`BLEND_MODES`].
    pub blend: usize,
    pub has_mask: bool,
}

impl Compositing {
    pub const PLAIN: Self = Self { opacity: u8::MAX, blend: 0, has_mask: false };

    pub fn of(layer: &Layer) -> Self {
        // PDF cannot add colours, and this comes nearest.
        let blend = if layer.blend == Blend::PlusLighter { Blend::Screen } else { layer.blend };
        let blend = BLEND_MODES.iter().position(|(mode, _)| *mode == blend).unwrap_or_default();
        Self { opacity: level(layer.opacity), blend, has_mask: layer.mask.is_some() }
    }
}

/// What the open layers and masks add to a mark.
#[derive(Clone, Copy, Default)]
pub(super) struct Within {
    pub facts: Option<u64>,
    pub is_mask: bool,
}

impl Drawing {
    pub(super) fn within(&self) -> Within {
        self.layers.last().copied().unwrap_or_default()
    }

    pub fn begin_layer(&mut self, compositing: Compositing) {
        let mut within = self.within();
        let Compositing { opacity, blend, has_mask } = compositing;
        if compositing != Compositing::PLAIN {
            let own = [Tag::Layer as u64, opacity.into(), blend as u64, has_mask.into()];
            within.facts = Some(own.into_iter().fold(within.facts.unwrap_or_default(), mix));
        }
        self.layers.push(within);
    }

    /// The marks of a mask come before those of its layer, and leave no ink.
    pub fn begin_mask(&mut self, is_alpha: bool) {
        let facts = [Tag::Mask as u64, is_alpha.into()].into_iter().fold(0, mix);
        self.layers.push(Within { facts: Some(facts), is_mask: true });
    }

    /// Or a mask.
    pub fn end_layer(&mut self) {
        self.layers.pop();
    }
}
