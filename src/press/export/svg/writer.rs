//! Turns frames into SVG elements, and defines once what they share.

use std::collections::{HashMap, HashSet};

use svg::Node;
use svg::node::Blob;
use svg::node::element::Element;

use super::data::{self, DECIMALS};
use super::text::UsedFont;
use super::{Renditions, SvgExporter, paint};
use crate::diagnostic::Result;
use crate::frame::{FillRule, Frame, Group, Item, Picture};
use crate::geometry::{Path, Transform};
use crate::hash::Digest;
use crate::press::export::survey::{Survey, side_lengths};

pub struct Writer<'a> {
    pub exporter: &'a SvgExporter,
    pub survey: Survey<'a>,
    renditions: &'a Renditions,
    pub definitions: Element,
    /// How many millimetres a unit of the frame being written is.
    scale: f64,
    /// The indices in the survey of the shared frames that have been written.
    written_frames: HashSet<usize>,
    pub fonts: Vec<UsedFont<'a>>,
    /// The number in the id of each image that has been defined.
    images: HashMap<Digest, usize>,
    /// The reference to each clip path that has been defined, by the markup of its path.
    clips: HashMap<String, String>,
    /// The number in the id that [`Writer::define`] gave last.
    last_id: usize,
}

/// Where a frame that is drawn several times is written out.
#[derive(Clone, Copy, PartialEq)]
pub enum Original {
    InDefinitions,
    /// Where it first shows, so that it can be edited there and the others follow.
    InPlace,
}

impl<'a> Writer<'a> {
    pub fn new(exporter: &'a SvgExporter, survey: Survey<'a>, renditions: &'a Renditions) -> Self {
        Self {
            exporter,
            survey,
            renditions,
            definitions: Element::new("defs"),
            scale: 1.0,
            written_frames: HashSet::new(),
            fonts: Vec::new(),
            images: HashMap::new(),
            clips: HashMap::new(),
            last_id: 0,
        }
    }

    /// How many decimals to write. A frame that is enlarged on the page needs more.
    pub fn decimals(&self) -> u32 {
        DECIMALS + (self.scale.log10().round() as u32).min(5)
    }

    /// Adds an element to the definitions, and returns the `url(#id)` that refers to it.
    pub fn define(&mut self, mut element: Element) -> String {
        self.last_id += 1;
        let id = format!("{}{}", element.get_name(), self.last_id);
        element.assign("id", id.as_str());
        self.definitions.append(element);
        format!("url(#{id})")
    }

    pub fn frame(&mut self, frame: &'a Frame) -> Result<Element> {
        let mut parent = Element::new("g");
        for item in &frame.items {
            if let Some(child) = self.item(item)? {
                parent.append(child);
            }
        }
        Ok(parent)
    }

    /// Returns `None` for a group that shows nothing.
    pub fn item(&mut self, item: &'a Item) -> Result<Option<Box<dyn Node>>> {
        Ok(Some(match item {
            Item::Shape(shape) => self.shape(shape).into(),
            Item::Text(run) => self.text(run).into(),
            Item::Picture(picture) => self.picture(picture)?.into(),
            Item::Gradient(gradient) => self.gradient(gradient).into(),
            Item::Group(group) if group.bounds().is_none() => return Ok(None),
            Item::Group(group) => self.group(group, Original::InDefinitions)?.into(),
        }))
    }

    /// A `<g>` with the items of a frame, or a `<use>` of one if the frame is shared.
    pub fn contents(&mut self, frame: &'a Frame) -> Result<Element> {
        self.shared_contents(frame, Original::InDefinitions)
    }

    fn shared_contents(&mut self, frame: &'a Frame, original: Original) -> Result<Element> {
        let index = self.survey.index(frame);
        if !self.survey.entries[index].is_shared() {
            return self.frame(frame);
        }
        let id = format!("f{index}");
        if self.written_frames.insert(index) {
            let mut element = self.frame(frame)?;
            element.assign("id", id.as_str());
            if original == Original::InPlace {
                // The caller's transform must go on a wrapper, or every clone would inherit it.
                return Ok(grouped(element));
            }
            self.definitions.append(element);
        }
        Ok(reference(&id))
    }

    pub fn group(&mut self, group: &'a Group, original: Original) -> Result<Element> {
        let mut element = match self.shaped_gradient(group) {
            Some(path) => path,
            None => self.placed(group, original)?,
        };
        if let Some(layer) = &group.layer {
            paint::apply_layer(&mut element, layer);
        }
        Ok(element)
    }

    fn placed(&mut self, group: &'a Group, original: Original) -> Result<Element> {
        let outer_scale = self.scale;
        let [across, down] = side_lengths(group.transform);
        self.scale *= across.max(down);
        let mut element = self.shared_contents(&group.frame, original)?;
        if let Some(mask) = group.mask() {
            element = self.masked(element, mask)?;
        }
        self.scale = outer_scale;
        self.transform(&mut element, group.transform);
        if let Some(clip) = &group.clip {
            element = grouped(element);
            element.assign("clip-path", self.clip(clip, group.clip_rule));
        }
        Ok(element)
    }

    pub fn transform(&self, element: &mut Element, transform: Transform) {
        if transform != Transform::IDENTITY {
            element.assign("transform", data::transform(transform, self.decimals()));
        }
    }

    fn clip(&mut self, clip: &Path, rule: FillRule) -> String {
        let path = self.path(clip, "clip-rule", rule);
        let key = path.to_string();
        if let Some(known) = self.clips.get(&key) {
            return known.clone();
        }
        let mut definition = Element::new("clipPath");
        definition.append(path);
        let url = self.define(definition);
        self.clips.insert(key, url.clone());
        url
    }

    fn picture(&mut self, Picture { image, rect, .. }: &Picture) -> Result<Element> {
        let (width, height) = image.stored_dimensions();
        let next = self.images.len();
        let number = *self.images.entry(image.digest()).or_insert(next);
        let id = format!("i{number}");
        if number == next {
            let url = self.exporter.urls.href(image, self.renditions)?;
            let size = format!(r#"width="{width}" height="{height}""#);
            // Base64 needs no escaping, which would copy these megabytes five times.
            self.definitions.append(Blob::new(format!(
                r#"<image id="{id}" {size} preserveAspectRatio="none" xlink:href="{url}"/>"#
            )));
        }
        let to_unit = Transform::scale_non_uniform(1.0 / f64::from(width), 1.0 / f64::from(height));
        let mut element = reference(&id);
        self.transform(&mut element, image.placement(*rect) * to_unit);
        Ok(element)
    }
}

/// A `<use>`. It has `xlink:href`, since cutting machines and older drawing programs read no plain `href`.
fn reference(id: &str) -> Element {
    element_with("use", "xlink:href", format!("#{id}"))
}

pub fn grouped(child: impl Into<Box<dyn Node>>) -> Element {
    let mut group = Element::new("g");
    group.append(child);
    group
}

pub fn element_with(name: &str, attribute: &str, value: impl Into<svg::node::Value>) -> Element {
    let mut element = Element::new(name);
    element.assign(attribute, value);
    element
}
