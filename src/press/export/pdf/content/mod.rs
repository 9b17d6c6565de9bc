//! One frame as a content stream, which serves as a page's body and as a form alike.

mod state;

use std::collections::BTreeSet;

use lopdf::{Stream, dictionary};
use printpdf::{Op, PaintMode};

use self::state::State;
use super::operators::{Resource, encode};
use super::paths;
use super::text::TextObject;
use super::{Assets, compressed};
use crate::frame::{Color, FillRule, Frame, GlyphRun, Gradient, Group, Item, Picture, Shape};
use crate::geometry::{Mm, Path, Transform};
use crate::press::proof::Compositing;
use crate::press::proof::precision::{has_area, is_grouped};

pub struct ContentStream {
    pub stream: Stream,
    pub resources: BTreeSet<Resource>,
}

impl ContentStream {
    pub fn of(frame: &Frame, assets: &Assets<'_>, is_packed: bool) -> Self {
        let mut builder = ContentBuilder {
            assets,
            ops: Vec::with_capacity(4 * frame.items.len()),
            resources: BTreeSet::new(),
            state: State::default(),
            text: None,
        };
        builder.frame(frame);
        let bytes = encode(builder.ops);
        let stream =
            if is_packed { compressed(dictionary! {}, &bytes) } else { Stream::new(dictionary! {}, bytes) };
        Self { stream, resources: builder.resources }
    }
}

struct ContentBuilder<'a> {
    assets: &'a Assets<'a>,
    ops: Vec<Op>,
    resources: BTreeSet<Resource>,
    state: State,
    text: Option<TextObject>,
}

impl ContentBuilder<'_> {
    fn frame(&mut self, frame: &Frame) {
        for (index, item) in frame.items.iter().enumerate() {
            let overprints = self.assets.overprints.contains(frame, index);
            match item {
                Item::Text(run) => self.text(run, overprints),
                Item::Shape(shape) => self.shape(shape, overprints),
                Item::Picture(picture) => self.picture(picture),
                Item::Group(group) if self.assets.survey.bounds(item).is_some() => self.group(group),
                Item::Group(_) => {}
                Item::Gradient(gradient) => self.gradient(gradient),
            }
        }
        self.end_text();
    }

    fn text(&mut self, run: &GlyphRun, overprints: bool) {
        self.overprint(overprints);
        let Some(font) = self.assets.fonts.iter().position(|subset| *subset.font == run.font) else {
            self.end_text();
            return self.fill(&run.outlines(), FillRule::NonZero, run.color);
        };
        self.fill_color(run.color);
        self.resources.insert(Resource::Font(font));
        if self.text.is_none() {
            self.ops.push(Op::StartTextSection);
        }
        self.text.get_or_insert_default().show(run, font, &self.assets.fonts[font], &mut self.ops);
    }

    fn end_text(&mut self) {
        if self.text.take().is_some() {
            self.ops.push(Op::EndTextSection);
        }
    }

    fn shape(&mut self, shape: &Shape, stroke_overprints: bool) {
        self.end_text();
        if let Some(color) = shape.fill.filter(|_| has_area(&shape.path)) {
            self.overprint(false);
            self.fill(&shape.path, shape.rule, color);
        }
        // A PDF line of no width is drawn one pixel wide, and not left out as in other formats.
        if let Some(stroke) = shape.stroke.filter(|stroke| stroke.width > Mm::ZERO) {
            self.overprint(stroke_overprints || stroke.die.is_some());
            self.pen(stroke);
            let lines = paths::lines(&stroke.with_dots(&shape.path));
            self.ops.extend(lines.into_iter().map(|line| Op::DrawLine { line }));
        }
    }

    fn fill(&mut self, path: &Path, rule: FillRule, color: Color) {
        let lines = paths::lines(path);
        if !lines.is_empty() {
            self.fill_color(color);
            self.ops.push(paths::area(lines, PaintMode::Fill, rule));
        }
    }

    fn picture(&mut self, picture: &Picture) {
        let image = self.assets.images.index(picture);
        let transform = picture.image.placement(picture.rect) * Picture::UPSIDE_DOWN;
        self.within(transform, None, |builder| builder.paint(Resource::Image(image)));
    }

    fn gradient(&mut self, gradient: &Gradient) {
        let (shading, fade) = self.assets.gradients.resources(gradient);
        self.apart(Transform::IDENTITY, Some((&gradient.area.path(), FillRule::NonZero)), |builder| {
            for fade in fade.into_iter() {
                builder.invoke(fade);
            }
            builder.ops.push(paths::transform(gradient.transform));
            builder.paint(shading);
        });
    }

    fn group(&mut self, group: &Group) {
        let survey = &self.assets.survey;
        let index = survey.index(&group.frame);
        let form = if is_grouped(group) {
            Some(Resource::Layer(index))
        } else {
            survey.entries[index].is_shared().then_some(Resource::Form(index))
        };
        if form.is_some() {
            self.default_pen();
        }
        let draw = |builder: &mut Self| match form {
            Some(form) => builder.paint(form),
            None => builder.frame(&group.frame),
        };
        let clip = group.clip.as_ref().map(|clip| (clip, group.clip_rule));
        let Some(layer) = &group.layer else { return self.within(group.transform, clip, draw) };
        let mask = layer.mask.as_ref().map(|mask| (survey.index(&mask.frame), mask.is_alpha));
        self.apart(group.transform, clip, |builder| {
            builder.invoke(Resource::Compositing(Compositing::of(layer), mask));
            draw(builder);
        });
    }

    fn within(
        &mut self,
        transform: Transform,
        clip: Option<(&Path, FillRule)>,
        draw: impl FnOnce(&mut Self),
    ) {
        self.end_text();
        if clip.is_none() && transform == Transform::IDENTITY {
            return draw(self);
        }
        self.apart(transform, clip, draw);
    }

    /// What `draw` sets does not outlast it.
    fn apart(&mut self, transform: Transform, clip: Option<(&Path, FillRule)>, draw: impl FnOnce(&mut Self)) {
        self.end_text();
        let outside = self.state;
        self.ops.push(Op::SaveGraphicsState);
        self.ops.extend(clip.map(|(clip, rule)| paths::area(paths::lines(clip), PaintMode::Clip, rule)));
        self.ops.extend((transform != Transform::IDENTITY).then(|| paths::transform(transform)));
        draw(self);
        self.ops.push(Op::RestoreGraphicsState);
        self.state = outside;
    }

    fn paint(&mut self, object: Resource) {
        self.overprint(false);
        self.invoke(object);
    }

    fn invoke(&mut self, resource: Resource) {
        self.resources.insert(resource);
        self.ops.push(resource.invocation());
    }
}
