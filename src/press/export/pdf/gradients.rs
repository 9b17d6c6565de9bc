//! Writes gradients as PDF shadings, each of them once.

use lopdf::{Dictionary, Object, dictionary};
use rustc_hash::FxHashMap;

use super::operators::Resource;
use crate::frame::{Gradient, Item};
use crate::hash::Digest;
use crate::press::export::survey::Survey;
use crate::press::fingerprint::{ColorSpace, Interval, Shading};

#[derive(Default)]
pub struct Gradients<'a> {
    shadings: Vec<Shading>,
    shading_indices: FxHashMap<Shading, usize>,
    /// Each gradient that has transparency, with the shading of its opacity.
    pub opacity_masks: Vec<(&'a Gradient, Resource)>,
    by_digest: FxHashMap<Digest, GradientResources>,
}

/// What a content stream needs to paint a gradient.
#[derive(Clone, Copy)]
pub struct GradientResources {
    pub shading: Resource,
    pub opacity_mask: Option<Resource>,
}

impl<'a> Gradients<'a> {
    /// Collects the gradients on the surveyed pages. They are in CMYK if there is an ink limit.
    pub fn find(survey: &Survey<'a>, ink_limit: Option<u16>) -> Self {
        let mut gradients = Self::default();
        for item in survey.items() {
            if let Item::Gradient(gradient) = item {
                gradients.add(gradient, ink_limit);
            }
        }
        gradients
    }

    fn add(&mut self, gradient: &'a Gradient, ink_limit: Option<u16>) {
        let digest = gradient.digest();
        if self.by_digest.contains_key(&digest) {
            return;
        }
        let mut opacity_mask = None;
        if let Some(opacity) = Shading::of_opacity(gradient) {
            opacity_mask = Some(Resource::OpacityMask(self.opacity_masks.len()));
            let shading = self.add_shading(opacity);
            self.opacity_masks.push((gradient, shading));
        }
        let shading = self.add_shading(Shading::of_colors(gradient, ink_limit));
        self.by_digest.insert(digest, GradientResources { shading, opacity_mask });
    }

    /// Gradients that differ only in their place share a shading.
    fn add_shading(&mut self, shading: Shading) -> Resource {
        let index = self.shading_indices.entry(shading).or_insert_with_key(|shading| {
            self.shadings.push(shading.clone());
            self.shadings.len() - 1
        });
        Resource::Shading(*index)
    }

    /// The gradient must be on the surveyed pages.
    pub fn resources(&self, gradient: &Gradient) -> GradientResources {
        self.by_digest[&gradient.digest()]
    }

    pub fn dictionary(&self, index: usize) -> Dictionary {
        let shading = &self.shadings[index];
        let domain = || numbers([0.0, 1.0]);
        let mut starts = Vec::new();
        let mut functions = Vec::new();
        for Interval { start, from, to } in shading.intervals() {
            starts.push(start);
            functions.push(Object::from(dictionary! {
                "FunctionType" => 2,
                "Domain" => domain(),
                "C0" => numbers(from),
                "C1" => numbers(to),
                "N" => 1,
            }));
        }
        let function = match functions.len() {
            1 => functions.remove(0),
            count => Object::from(dictionary! {
                "FunctionType" => 3,
                "Domain" => domain(),
                "Functions" => functions,
                "Bounds" => numbers(starts.into_iter().skip(1)),
                "Encode" => numbers([0.0, 1.0].repeat(count)),
            }),
        };
        let coordinates = shading.coordinates();
        dictionary! {
            "ShadingType" => if coordinates.len() == 4 { 2 } else { 3 },
            "ColorSpace" => match shading.color_space {
                ColorSpace::Grey => "DeviceGray",
                ColorSpace::Rgb => "DeviceRGB",
                ColorSpace::Cmyk => "DeviceCMYK",
            },
            "Coords" => numbers(coordinates),
            "Function" => function,
            "Extend" => vec![true.into(), true.into()],
        }
    }
}

fn numbers(numbers: impl IntoIterator<Item = f32>) -> Object {
    Object::Array(numbers.into_iter().map(Object::from).collect())
}
