//! Adds to a file the objects that its pages refer to, each of them once.

use std::collections::{BTreeMap, BTreeSet};

use lopdf::{Dictionary, Object, ObjectId, Stream, dictionary};
use rustc_hash::FxHashMap;

use super::operators::{Resource, SoftMask, encode};
use super::{PdfExporter, paths};
use crate::frame::Die;
use crate::geometry::Rect;
use crate::press::fingerprint::precision::form_box;
use crate::press::fingerprint::{Area, BLEND_MODES, Compositing};

/// What is written once in a file, however often it is used.
#[derive(PartialEq, Eq, Hash)]
pub enum Key<'a> {
    Resource(Resource),
    Resources(&'a BTreeSet<Resource>),
    /// The content stream of a page, by its frame's index in the survey.
    Body(usize),
    /// The stream that sets up the coordinates of the pages of one height.
    Opening {
        height_bits: u32,
    },
}

pub struct File<'a> {
    pub pdf: lopdf::Document,
    pub exporter: &'a PdfExporter<'a>,
    objects: FxHashMap<Key<'a>, ObjectId>,
}

impl<'a> File<'a> {
    pub fn new(pdf: lopdf::Document, exporter: &'a PdfExporter<'a>) -> Self {
        Self { pdf, exporter, objects: FxHashMap::default() }
    }

    /// The object for `key`, which `add` adds to the file if it is not there yet.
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
            let dictionary = file.resource_dictionary(used);
            file.pdf.add_object(dictionary)
        })
    }

    fn resource_dictionary(&mut self, used: &BTreeSet<Resource>) -> Dictionary {
        let mut categories: BTreeMap<&str, Dictionary> = BTreeMap::new();
        for resource in used {
            categories.entry(resource.category()).or_default().set(resource.name(), self.resource(*resource));
        }
        categories.into_iter().map(|(category, named)| (category, named.into())).collect()
    }

    fn resource(&mut self, resource: Resource) -> ObjectId {
        self.once(Key::Resource(resource), |file| {
            let object: Object = match resource {
                Resource::Font(index) => return file.exporter.assets.fonts[index].add_to(&mut file.pdf),
                Resource::Image(index) => return file.exporter.images[index].add_to(&mut file.pdf),
                Resource::Form(index) => file.form(index).into(),
                Resource::Layer(index) => {
                    let color_space = if file.exporter.is_grey { None } else { Some("DeviceRGB") };
                    as_group(file.form(index), color_space).into()
                }
                Resource::Mask(index) => {
                    let color_space = if file.exporter.is_grey { "DeviceGray" } else { "DeviceRGB" };
                    as_group(file.form(index), Some(color_space)).into()
                }
                // In overprint mode 1, an ink at zero leaves its plate alone.
                Resource::Overprint(on) => {
                    dictionary! { "Type" => "ExtGState", "OP" => on, "op" => on, "OPM" => 1 }.into()
                }
                Resource::Compositing(compositing, mask) => file.compositing(compositing, mask).into(),
                Resource::Shading(index) => file.exporter.assets.gradients.dictionary(index).into(),
                Resource::OpacityMask(index) => file.opacity_mask(index).into(),
                Resource::Spot(die) => separation(die),
            };
            file.pdf.add_object(object)
        })
    }

    fn form(&mut self, index: usize) -> Stream {
        let content = self.exporter.content(index);
        let bounds = self.exporter.assets.survey.entries[index].frame.bounds().unwrap_or_default();
        as_form(content.stream.clone(), bounds, self.resources(&content.resources).into())
    }

    fn compositing(&mut self, compositing: Compositing, mask: Option<SoftMask>) -> Dictionary {
        let opacity = f32::from(compositing.opacity) / 255.0;
        let (_, blend) = BLEND_MODES[compositing.blend];
        let mut state =
            dictionary! { "Type" => "ExtGState", "ca" => opacity, "CA" => opacity, "BM" => blend };
        if let Some(SoftMask { frame, is_alpha }) = mask {
            state.set("SMask", soft_mask(self.resource(Resource::Mask(frame)), is_alpha));
        }
        state
    }

    /// The graphics state whose soft mask gives a gradient its opacity.
    fn opacity_mask(&mut self, index: usize) -> Dictionary {
        let (gradient, shading) = self.exporter.assets.gradients.opacity_masks[index];
        let content = Stream::new(
            dictionary! {},
            encode(vec![paths::transform(gradient.transform), shading.invocation()]),
        );
        let form =
            as_form(content, gradient.area, self.resource_dictionary(&BTreeSet::from([shading])).into());
        let mask = soft_mask(self.pdf.add_object(as_group(form, Some("DeviceGray"))), false);
        dictionary! { "Type" => "ExtGState", "SMask" => mask }
    }
}

/// The spot colour space of a die line.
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

/// Makes a form an isolated transparency group, as in SVG.
/// With no colour space it blends in the printer's inks.
fn as_group(mut form: Stream, color_space: Option<&str>) -> Stream {
    let mut group = dictionary! { "S" => "Transparency", "I" => true };
    if let Some(color_space) = color_space {
        group.set("CS", color_space);
    }
    form.dict.set("Group", group);
    form
}

fn soft_mask(group: ObjectId, is_alpha: bool) -> Dictionary {
    dictionary! { "Type" => "Mask", "S" => if is_alpha { "Alpha" } else { "Luminosity" }, "G" => group }
}
