//! The objects that the pages of one file refer to, each added once.

use std::collections::{BTreeMap, BTreeSet};

use lopdf::{Dictionary, Object, ObjectId, Stream, dictionary};

use super::operators::{Resource, encode};
use super::{Pdfs, paths};
use crate::frame::Die;
use crate::geometry::Rect;
use crate::press::proof::precision::form_box;
use crate::press::proof::{Area, BLEND_MODES, Compositing};

/// What is written once in a file, however often it is used.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Key<'a> {
    Resource(Resource),
    Resources(&'a BTreeSet<Resource>),
    Body(usize),
    /// By the bits of the page's height.
    Opening(u32),
}

pub struct File<'a> {
    pub pdf: lopdf::Document,
    pub shared: &'a Pdfs<'a>,
    objects: BTreeMap<Key<'a>, ObjectId>,
}

impl<'a> File<'a> {
    pub fn new(pdf: lopdf::Document, shared: &'a Pdfs<'a>) -> Self {
        Self { pdf, shared, objects: BTreeMap::new() }
    }

    pub fn once(&mut self, key: Key<'a>, add: impl FnOnce(&mut Self) -> ObjectId) -> ObjectId {
        if let Some(id) = self.objects.get(&key) {
            return *id;
        }
        let id = add(self);
        self.objects.insert(key, id);
        id
    }

    pub fn resources(&mut self, used: &'a BTreeSet<Resource>) -> ObjectId {
        self.once(Key::Resources(used), |file| {
            let named = file.named(used);
            file.pdf.add_object(named)
        })
    }

    fn named(&mut self, used: &BTreeSet<Resource>) -> Dictionary {
        let mut kinds: BTreeMap<&str, Dictionary> = BTreeMap::new();
        for resource in used {
            kinds.entry(resource.kind()).or_default().set(resource.name(), self.resource(*resource));
        }
        kinds.into_iter().map(|(kind, all)| (kind, all.into())).collect()
    }

    fn resource(&mut self, resource: Resource) -> ObjectId {
        self.once(Key::Resource(resource), |file| {
            let object: Object = match resource {
                Resource::Font(index) => return file.shared.assets.fonts[index].add_to(&mut file.pdf),
                Resource::Image(index) => return file.shared.images[index].add_to(&mut file.pdf),
                Resource::Form(index) => file.form(index).into(),
                Resource::Layer(index) => {
                    as_group(file.form(index), Some("DeviceRGB").filter(|_| !file.shared.is_grey)).into()
                }
                Resource::Mask(index) => as_group(
                    file.form(index),
                    Some(if file.shared.is_grey { "DeviceGray" } else { "DeviceRGB" }),
                )
                .into(),
                // In mode 1, an ink at zero leaves its plate alone.
                Resource::Overprint(on) => {
                    dictionary! { "Type" => "ExtGState", "OP" => on, "op" => on, "OPM" => 1 }.into()
                }
                Resource::Compositing(compositing, mask) => file.compositing(compositing, mask).into(),
                Resource::Shading(index) => file.shared.assets.gradients.dictionary(index).into(),
                Resource::Fade(index) => file.fade(index).into(),
                Resource::Spot(die) => separation(die),
            };
            file.pdf.add_object(object)
        })
    }

    fn form(&mut self, index: usize) -> Stream {
        let content = self.shared.content(index);
        let bounds = self.shared.assets.survey.entries[index].bounds.unwrap_or_default();
        as_form(content.stream.clone(), bounds, self.resources(&content.resources).into())
    }

    fn compositing(&mut self, compositing: Compositing, mask: Option<(usize, bool)>) -> Dictionary {
        let opacity = f32::from(compositing.opacity) / 255.0;
        let (_, blend) = BLEND_MODES[compositing.blend];
        let mut state =
            dictionary! { "Type" => "ExtGState", "ca" => opacity, "CA" => opacity, "BM" => blend };
        if let Some((index, is_alpha)) = mask {
            state.set("SMask", soft_mask(self.resource(Resource::Mask(index)), is_alpha));
        }
        state
    }

    fn fade(&mut self, index: usize) -> Dictionary {
        let (gradient, shading) = self.shared.assets.gradients.fades[index];
        let content = Stream::new(
            dictionary! {},
            encode(vec![paths::transform(gradient.transform), shading.invocation()]),
        );
        let form = as_form(content, gradient.area, self.named(&BTreeSet::from([shading])).into());
        let mask = soft_mask(self.pdf.add_object(as_group(form, Some("DeviceGray"))), false);
        dictionary! { "Type" => "ExtGState", "SMask" => mask }
    }
}

fn separation(die: Die) -> Object {
    let inks = |cmyk: [u8; 4]| Vec::from_iter(cmyk.map(|percent| Object::Real(f32::from(percent) / 100.0)));
    let tint = dictionary! {
        "FunctionType" => 2,
        "Domain" => vec![0.into(), 1.into()],
        "C0" => inks([0; 4]),
        "C1" => inks(die.color().cmyk.0),
        "N" => 1,
    };
    vec!["Separation".into(), die.spot_name().into(), "DeviceCMYK".into(), tint.into()].into()
}

fn as_form(mut content: Stream, bounds: Rect, resources: Object) -> Stream {
    let Area { x0, y0, x1, y1 } = form_box(bounds);
    content.dict.extend(&dictionary! {
        "Subtype" => "Form",
        "BBox" => [x0, y0, x1, y1].map(|edge| Object::Integer(edge as i64)).to_vec(),
        "Resources" => resources,
    });
    content
}

/// Isolated, as an SVG's groups are. Without `colors` it is blended in the printer's own inks.
fn as_group(mut form: Stream, colors: Option<&str>) -> Stream {
    let mut group = dictionary! { "S" => "Transparency", "I" => true };
    for colors in colors.into_iter() {
        group.set("CS", colors);
    }
    form.dict.set("Group", group);
    form
}

fn soft_mask(group: ObjectId, is_alpha: bool) -> Dictionary {
    dictionary! { "Type" => "Mask", "S" => if is_alpha { "Alpha" } else { "Luminosity" }, "G" => group }
}
