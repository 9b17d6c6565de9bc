//! Splits a frame into a list of parts, each of which is either opaque or transparent as a whole.

use crate::frame::{Blend, FillRule, Frame, Group, Item, Shape};
use crate::geometry::{Path, Rect, Transform};
use crate::press::export::survey::Survey;

/// Whether the item itself is transparent. What a group holds does not count.
pub fn is_transparent(item: &Item) -> bool {
    match item {
        Item::Shape(_) | Item::Text(_) => false,
        Item::Picture(picture) => picture.image.has_transparency() && picture.backdrop.is_none(),
        Item::Gradient(gradient) => !gradient.is_opaque(),
        Item::Group(group) => group.layer.is_some(),
    }
}

/// A clip or a filled path.
#[derive(Clone, Copy)]
struct Outline<'a> {
    path: &'a Path,
    rule: FillRule,
    /// Maps the path to the coordinates of the frame that is being split.
    transform: Transform,
}

pub struct Part<'a> {
    /// A box round what shows of it, if anything does.
    pub bounds: Option<Rect>,
    pub is_transparent: bool,
    /// It paints within all of these. They are collected only for a transparent part.
    outlines: Vec<Outline<'a>>,
}

impl Part<'_> {
    /// The box that a patch must cover, if this part needs one.
    pub fn patch_bounds(&self) -> Option<Rect> {
        self.bounds.filter(|_| self.is_transparent)
    }

    pub fn outlines(&self) -> impl Iterator<Item = (Path, FillRule)> {
        self.outlines.iter().map(|&Outline { path, rule, transform }| (transform * path, rule))
    }
}

pub struct Parts<'a> {
    /// The parts in painting order.
    pub list: Vec<Part<'a>>,
    frame: &'a Frame,
    survey: &'a Survey<'a>,
    /// For each surveyed frame, what it contains at any depth.
    contents_by_frame: Vec<Contents>,
}

#[derive(Clone, Copy, Default)]
struct Contents {
    transparency: bool,
    blending: bool,
}

impl<'a> Parts<'a> {
    pub fn of(frame: &'a Frame, survey: &'a Survey<'a>, window: Rect) -> Self {
        let mut contents_by_frame: Vec<Contents> = Vec::new();
        for entry in &survey.entries {
            let mut contents = Contents::default();
            for item in &entry.frame.items {
                contents.transparency |= is_transparent(item);
                if let Item::Group(group) = item {
                    let within = contents_by_frame[survey.index(&group.frame)];
                    contents.transparency |= within.transparency;
                    contents.blending |=
                        group.layer.as_ref().map_or(within.blending, |layer| layer.blend != Blend::Normal);
                }
            }
            contents_by_frame.push(contents);
        }
        let mut parts = Self { list: Vec::new(), frame, survey, contents_by_frame };
        parts.add(frame, Transform::IDENTITY, Some(window), &mut Vec::new());
        parts
    }

    /// The item as a group, if that is split so that its own items become parts.
    fn split_group<'b>(&self, item: &'b Item) -> Option<&'b Group> {
        let Item::Group(group) = item else { return None };
        let within = self.contents_by_frame[self.survey.index(&group.frame)];
        let is_split = match &group.layer {
            None => within.transparency,
            // A layer that makes no difference can be dropped.
            Some(layer) => {
                layer.opacity >= 1.0
                    && layer.blend == Blend::Normal
                    && layer.mask.is_none()
                    && !within.blending
            }
        };
        is_split.then_some(group)
    }

    fn add(
        &mut self,
        frame: &'a Frame,
        transform: Transform,
        window: Option<Rect>,
        clips: &mut Vec<Outline<'a>>,
    ) {
        for item in &frame.items {
            let bounds = window.and_then(|window| item.bounds()?.transformed(transform).overlap(window));
            let depth = clips.len();
            if let Some(group) = self.split_group(item) {
                push_clip(group, transform, clips);
                self.add(&group.frame, transform * group.transform, bounds, clips);
            } else if is_transparent(item) {
                push_outlines(item, transform, clips);
                self.list.push(Part { bounds, is_transparent: true, outlines: clips.clone() });
            } else {
                self.list.push(Part { bounds, is_transparent: false, outlines: Vec::new() });
            }
            clips.truncate(depth);
        }
    }

    /// The frame's items, cut down to the parts whose index in the list is wanted.
    pub fn select(&self, is_wanted: impl Fn(usize) -> bool) -> Vec<Item> {
        self.select_in(self.frame, &mut (0..self.list.len()).map(is_wanted))
    }

    /// `wanted` has one answer for each part, in painting order.
    fn select_in(&self, frame: &Frame, wanted: &mut dyn Iterator<Item = bool>) -> Vec<Item> {
        let mut selected = Vec::new();
        for item in &frame.items {
            if let Some(group) = self.split_group(item) {
                let items = self.select_in(&group.frame, wanted);
                if !items.is_empty() {
                    let frame = Frame { size: group.frame.size, items: items.into() }.shared();
                    selected.push(Item::Group(Group { frame, layer: None, ..group.clone() }));
                }
            } else if wanted.next() == Some(true) {
                selected.push(item.clone());
            }
        }
        selected
    }
}

fn push_clip<'a>(group: &'a Group, transform: Transform, outlines: &mut Vec<Outline<'a>>) {
    if let Some(path) = &group.clip {
        outlines.push(Outline { path, rule: group.clip_rule, transform });
    }
}

/// Adds the outlines that `item` plainly paints within: its clips, and its path if it is one filled shape.
fn push_outlines<'a>(item: &'a Item, transform: Transform, outlines: &mut Vec<Outline<'a>>) {
    match item {
        Item::Shape(Shape { path, rule, stroke: None, .. }) => {
            outlines.push(Outline { path, rule: *rule, transform })
        }
        Item::Group(group) => {
            push_clip(group, transform, outlines);
            if let [only] = &group.frame.items[..] {
                push_outlines(only, transform * group.transform, outlines);
            }
        }
        _ => {}
    }
}
