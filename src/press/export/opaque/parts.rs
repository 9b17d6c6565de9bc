//! A frame as a list of parts, each either opaque or see-through as a whole.

use crate::frame::{Blend, FillRule, Frame, Group, Item, Shape};
use crate::geometry::{Path, Rect, Transform};
use crate::press::export::survey::Survey;

/// Whether the item itself, whatever it holds, is more than PDF/X-1a allows.
pub fn is_see_through(item: &Item) -> bool {
    match item {
        Item::Shape(_) | Item::Text(_) => false,
        Item::Picture(picture) => picture.image.has_transparency() && picture.backdrop.is_none(),
        Item::Gradient(gradient) => !gradient.is_opaque(),
        Item::Group(group) => group.layer.is_some(),
    }
}

/// A clip or a filled path, with what places it in the frame.
type Outline<'a> = (&'a Path, FillRule, Transform);

pub struct Part<'a> {
    /// `None` if it does not show.
    pub bounds: Option<Rect>,
    pub is_see_through: bool,
    /// It paints within all of these. They are known only for what is see-through.
    outlines: Vec<Outline<'a>>,
}

impl Part<'_> {
    pub fn patch_bounds(&self) -> Option<Rect> {
        self.bounds.filter(|_| self.is_see_through)
    }

    pub fn outlines(&self) -> impl Iterator<Item = (Path, FillRule)> {
        self.outlines.iter().map(|&(path, rule, transform)| (transform * path, rule))
    }
}

pub struct Parts<'a> {
    /// In the order of painting.
    pub list: Vec<Part<'a>>,
    frame: &'a Frame,
    survey: &'a Survey<'a>,
    /// For each surveyed frame, what it holds at any depth.
    holdings: Vec<Holding>,
}

#[derive(Clone, Copy, Default)]
struct Holding {
    transparency: bool,
    blending: bool,
}

impl<'a> Parts<'a> {
    pub fn of(frame: &'a Frame, survey: &'a Survey<'a>, window: Rect) -> Self {
        let mut holdings: Vec<Holding> = Vec::new();
        for entry in &survey.entries {
            let mut holding = Holding::default();
            for item in &entry.frame.items {
                holding.transparency |= is_see_through(item);
                if let Item::Group(group) = item {
                    let within = holdings[survey.index(&group.frame)];
                    holding.transparency |= within.transparency;
                    holding.blending |=
                        group.layer.as_ref().map_or(within.blending, |it| it.blend != Blend::Normal);
                }
            }
            holdings.push(holding);
        }
        let mut parts = Self { list: Vec::new(), frame, survey, holdings };
        parts.add(frame, Transform::IDENTITY, Some(window), &mut Vec::new());
        parts
    }

    /// The group, if its items are parts of their own.
    fn opened<'b>(&self, item: &'b Item) -> Option<&'b Group> {
        let Item::Group(group) = item else { return None };
        let within = self.holdings[self.survey.index(&group.frame)];
        let is_opened = match &group.layer {
            None => within.transparency,
            // Such a layer makes no difference.
            Some(it) => {
                it.opacity >= 1.0 && it.blend == Blend::Normal && it.mask.is_none() && !within.blending
            }
        };
        is_opened.then_some(group)
    }

    fn add(
        &mut self,
        frame: &'a Frame,
        transform: Transform,
        window: Option<Rect>,
        clips: &mut Vec<Outline<'a>>,
    ) {
        for item in &frame.items {
            let bounds =
                window.and_then(|window| self.survey.bounds(item)?.transformed(transform).overlap(window));
            let depth = clips.len();
            if let Some(group) = self.opened(item) {
                clips.extend(group.clip.as_ref().map(|clip| (clip, group.clip_rule, transform)));
                self.add(&group.frame, transform * group.transform, bounds, clips);
            } else if is_see_through(item) {
                push_outlines(item, transform, clips);
                self.list.push(Part { bounds, is_see_through: true, outlines: clips.clone() });
            } else {
                self.list.push(Part { bounds, is_see_through: false, outlines: Vec::new() });
            }
            clips.truncate(depth);
        }
    }

    /// The frame's items with only the parts at these places in the list.
    pub fn select(&self, is_wanted: impl Fn(usize) -> bool) -> Vec<Item> {
        self.select_in(self.frame, &mut (0..self.list.len()).map(is_wanted))
    }

    fn select_in(&self, frame: &Frame, wanted: &mut dyn Iterator<Item = bool>) -> Vec<Item> {
        let select = |item: &Item| {
            let Some(group) = self.opened(item) else { return wanted.next()?.then(|| item.clone()) };
            let items = Some(self.select_in(&group.frame, wanted)).filter(|items| !items.is_empty())?;
            let frame = Frame { size: group.frame.size, items: items.into() }.shared();
            Some(Item::Group(Group { frame, layer: None, ..group.clone() }))
        };
        frame.items.iter().filter_map(select).collect()
    }
}

/// Those that an item of one shape, or of one thing within clips, has ready.
fn push_outlines<'a>(item: &'a Item, transform: Transform, outlines: &mut Vec<Outline<'a>>) {
    match item {
        Item::Shape(Shape { path, rule, stroke: None, .. }) => outlines.push((path, *rule, transform)),
        Item::Group(group) => {
            outlines.extend(group.clip.as_ref().map(|clip| (clip, group.clip_rule, transform)));
            if let [only] = &group.frame.items[..] {
                push_outlines(only, transform * group.transform, outlines);
            }
        }
        _ => {}
    }
}
