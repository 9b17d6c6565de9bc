//! Gradients as shadings, each written once.

use lopdf::{Dictionary, Object, dictionary};
use rustc_hash::FxHashMap;

use super::operators::Resource;
use crate::frame::{Gradient, Item};
use crate::hash::Digest;
use crate::press::export::survey::Survey;
use crate::press::proof::{Inks, Shading};

#[derive(Default)]
pub struct Gradients<'a> {
    shadings: Vec<Shading>,
    /// The gradients that are see-through, each with the shading of its opacity.
    pub fades: Vec<(&'a Gradient, Resource)>,
    by_digest: FxHashMap<Digest, (Resource, Option<Resource>)>,
}

impl<'a> Gradients<'a> {
    /// In CMYK if there is an ink limit.
    pub fn find(survey: &Survey<'a>, ink_limit: Option<u16>) -> Self {
        let Self { mut shadings, mut fades, mut by_digest } = Self::default();
        let mut places = FxHashMap::default();
        let mut add = |shading| {
            Resource::Shading(*places.entry(shading).or_insert_with_key(|shading: &Shading| {
                shadings.push(shading.clone());
                shadings.len() - 1
            }))
        };
        for item in survey.items() {
            let Item::Gradient(gradient) = item else { continue };
            by_digest.entry(gradient.digest()).or_insert_with(|| {
                let fade = Shading::of_opacity(gradient).map(|opacity| {
                    fades.push((&**gradient, add(opacity)));
                    Resource::Fade(fades.len() - 1)
                });
                (add(Shading::of_colors(gradient, ink_limit)), fade)
            });
        }
        Self { shadings, fades, by_digest }
    }

    /// The shading of a surveyed gradient, and its fade if it is see-through.
    pub fn resources(&self, gradient: &Gradient) -> (Resource, Option<Resource>) {
        self.by_digest[&gradient.digest()]
    }

    pub fn dictionary(&self, index: usize) -> Dictionary {
        let shading = &self.shadings[index];
        let whole = || numbers([0.0, 1.0]);
        let stretch = |(start, [from, to]): (f32, [Vec<f32>; 2])| {
            let function = dictionary! {
                "FunctionType" => 2, "Domain" => whole(), "C0" => numbers(from), "C1" => numbers(to), "N" => 1,
            };
            (start, Object::from(function))
        };
        let (starts, mut functions): (Vec<_>, Vec<_>) = shading.stretches().map(stretch).unzip();
        let function = match functions.len() {
            1 => functions.remove(0),
            count => Object::from(dictionary! {
                "FunctionType" => 3,
                "Domain" => whole(),
                "Functions" => functions,
                "Bounds" => numbers(starts.into_iter().skip(1)),
                "Encode" => numbers([0.0, 1.0].repeat(count)),
            }),
        };
        let coordinates = shading.coordinates();
        dictionary! {
            "ShadingType" => if coordinates.len() == 4 { 2 } else { 3 },
            "ColorSpace" => match shading.inks {
                Inks::Grey => "DeviceGray",
                Inks::Rgb => "DeviceRGB",
                Inks::Cmyk => "DeviceCMYK",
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
