//! Turns frames into elements, and defines once what they share.

use std::collections::{HashMap, HashSet};

use svg::Node;
use svg::node::Blob;
use svg::node::element::Element;

use super::data::{self, FINE};
use super::{Forms, Svgs, paint};
use crate::diagnostic::Result;
use crate::frame::{FillRule, Font, Frame, Group, Item, Picture};
use crate::geometry::{Path, Transform};
use crate::hash::Digest;
use crate::press::export::survey::{Survey, side_lengths};

pub struct Writer<'a> {
    pub shared: &'a Svgs,
    pub survey: Survey<'a>,
    forms: &'a Forms,
    pub definitions: Element,
    /// How many millimetres a unit of the frame being written is.
    scale: f64,
    // What has been defined so far.
    frames: HashSet<usize>,
    /// With each glyph that has been met, and whether it has an outline.
    pub fonts: Vec<(&'a Font, Vec<Option<bool>>)>,
    images: HashMap<Digest, usize>,
    clips: HashMap<String, String>,
    others: usize,
}

/// Where a frame that is drawn several times is written out.
#[derive(Clone, Copy, PartialEq)]
pub enum Original {
    InDefinitions,
    /// Where it first shows, so that it can be edited there and the others follow.
    InPlace,
}

impl<'a> Writer<'a> {
    pub fn new(shared: &'a Svgs, survey: Survey<'a>, forms: &'a Forms) -> Self {
        let (frames, fonts, images, clips, others) = Default::default();
        let definitions = Element::new("defs");
        Self { shared, survey, forms, definitions, scale: 1.0, frames, fonts, images, clips, others }
    }

    /// A drawing in large units needs more of them.
    pub fn decimals(&self) -> u32 {
        FINE + (self.scale.log10().round() as u32).min(5)
    }

    /// Returns the value by which an attribute refers to it.
    pub fn define(&mut self, mut element: Element) -> String {
        self.others += 1;
        let id = format!("{}{}", element.get_name(), self.others);
        element.assign("id", id.as_str());
        self.definitions.append(element);
        format!("url(#{id})")
    }

    pub fn frame(&mut self, frame: &'a Frame) -> Result<Element> {
        let mut parent = Element::new("g");
        for item in &frame.items {
            self.item(item)?.into_iter().for_each(|child| parent.append(child));
        }
        Ok(parent)
    }

    pub fn item(&mut self, item: &'a Item) -> Result<Option<Element>> {
        Ok(Some(match item {
            Item::Shape(shape) => self.shape(shape),
            Item::Text(run) => self.text(run),
            Item::Picture(picture) => self.picture(picture)?,
            Item::Gradient(gradient) => self.gradient(gradient),
            Item::Group(_) if self.survey.bounds(item).is_none() => return Ok(None),
            Item::Group(group) => self.group(group, Original::InDefinitions)?,
        }))
    }

    /// The items of a frame, or a reference to them.
    pub fn contents(&mut self, frame: &'a Frame) -> Result<Element> {
        self.shared_contents(frame, Original::InDefinitions)
    }

    fn shared_contents(&mut self, frame: &'a Frame, original: Original) -> Result<Element> {
        let index = self.survey.index(frame);
        if !self.survey.entries[index].is_shared() {
            return self.frame(frame);
        }
        let id = format!("f{index}");
        if self.frames.insert(index) {
            let mut element = self.frame(frame)?;
            element.assign("id", id.as_str());
            if original == Original::InPlace {
                // A reference would take over a transform on the element itself.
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
        group.layer.iter().for_each(|layer| paint::lay(&mut element, layer));
        Ok(element)
    }

    fn placed(&mut self, group: &'a Group, original: Original) -> Result<Element> {
        let outer_scale = self.scale;
        let [across, down] = side_lengths(group.transform);
        self.scale *= across.max(down);
        let mut element = self.shared_contents(&group.frame, original)?;
        if let Some(mask) = group.layer.as_ref().and_then(|layer| layer.mask.as_ref()) {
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
            let url = self.shared.urls.of(image, self.forms)?;
            // Base64 needs no escaping, which would copy these megabytes five times.
            self.definitions.append(Blob::new(format!(
                r#"<image id="{id}" width="{width}" height="{height}" preserveAspectRatio="none" xlink:href="{url}"/>"#
            )));
        }
        let to_unit = Transform::scale_non_uniform(1.0 / f64::from(width), 1.0 / f64::from(height));
        let mut element = reference(&id);
        self.transform(&mut element, image.placement(*rect) * to_unit);
        Ok(element)
    }
}

/// In the older spelling, which cutting machines and drawing programs also read.
fn reference(id: &str) -> Element {
    with("use", "xlink:href", format!("#{id}"))
}

pub fn grouped(child: Element) -> Element {
    let mut group = Element::new("g");
    group.append(child);
    group
}

pub fn with(name: &str, attribute: &str, value: impl Into<svg::node::Value>) -> Element {
    let mut element = Element::new(name);
    element.assign(attribute, value);
    element
}
