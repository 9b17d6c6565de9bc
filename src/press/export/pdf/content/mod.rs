//! Encodes one frame as a content stream, which can serve both as a page's body and as a form.

mod state;

use std::collections::BTreeSet;

use lopdf::{Stream, dictionary};
use printpdf::{Op, PaintMode};

use self::state::State;
use super::gradients::GradientResources;
use super::operators::{Resource, SoftMask, encode};
use super::paths;
use super::text::TextObject;
use super::{Assets, compressed};
use crate::frame::{Color, FillRule, Frame, GlyphRun, Gradient, Group, Item, Picture, Shape};
use crate::geometry::{Mm, Path, Transform};
use crate::press::fingerprint::Compositing;
use crate::press::fingerprint::precision::{has_area, is_grouped};

pub struct ContentStream {
    pub stream: Stream,
    pub resources: BTreeSet<Resource>,
}

impl ContentStream {
    pub fn of(frame: &Frame, assets: &Assets<'_>, may_compress: bool) -> Self {
        let mut builder = ContentBuilder {
            assets,
            ops: Vec::with_capacity(4 * frame.items.len()),
            resources: BTreeSet::new(),
            state: State::default(),
            text: None,
        };
        builder.frame(frame);
        let bytes = encode(builder.ops);
        let stream = if may_compress {
            compressed(dictionary! {}, &bytes)
        } else {
            Stream::new(dictionary! {}, bytes)
        };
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
                Item::Group(group) if group.bounds().is_some() => self.group(group),
                Item::Group(_) => {}
                Item::Gradient(gradient) => self.gradient(gradient),
            }
        }
        self.end_text();
    }

    fn text(&mut self, run: &GlyphRun, overprints: bool) {
        self.overprint(overprints);
        let Some(font) = self.assets.fonts.iter().position(|subset| *subset.font == run.font) else {
            // The font may not be embedded, so its text is drawn as outlines.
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
        // PDF would draw a line of no width one pixel wide, where the other formats draw nothing.
        if let Some(stroke) = shape.stroke.filter(|stroke| stroke.width > Mm::ZERO) {
            self.overprint(stroke_overprints || stroke.die.is_some());
            self.stroke_style(stroke);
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
        self.placed(transform, None, |builder| builder.paint(Resource::Image(image)));
    }

    fn gradient(&mut self, gradient: &Gradient) {
        let GradientResources { shading, opacity_mask } = self.assets.gradients.resources(gradient);
        self.in_saved_state(
            Transform::IDENTITY,
            Some((&gradient.area.path(), FillRule::NonZero)),
            |builder| {
                if let Some(mask) = opacity_mask {
                    builder.invoke(mask);
                }
                builder.ops.push(paths::transform(gradient.transform));
                builder.paint(shading);
            },
        );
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
            self.reset_line_style();
        }
        let draw = |builder: &mut Self| match form {
            Some(form) => builder.paint(form),
            None => builder.frame(&group.frame),
        };
        let clip = group.clip.as_ref().map(|clip| (clip, group.clip_rule));
        let Some(layer) = &group.layer else { return self.placed(group.transform, clip, draw) };
        let mask = layer
            .mask
            .as_ref()
            .map(|mask| SoftMask { frame: survey.index(&mask.frame), is_alpha: mask.is_alpha });
        self.in_saved_state(group.transform, clip, |builder| {
            builder.invoke(Resource::Compositing(Compositing::of(layer), mask));
            draw(builder);
        });
    }

    /// Draws under a clip and a transform. The graphics state is saved only if there is either.
    fn placed(
        &mut self,
        transform: Transform,
        clip: Option<(&Path, FillRule)>,
        draw: impl FnOnce(&mut Self),
    ) {
        self.end_text();
        if clip.is_none() && transform == Transform::IDENTITY {
            return draw(self);
        }
        self.in_saved_state(transform, clip, draw);
    }

    /// Draws under a clip and a transform, and then restores the graphics state.
    fn in_saved_state(
        &mut self,
        transform: Transform,
        clip: Option<(&Path, FillRule)>,
        draw: impl FnOnce(&mut Self),
    ) {
        self.end_text();
        let outside = self.state;
        self.ops.push(Op::SaveGraphicsState);
        if let Some((clip, rule)) = clip {
            self.ops.push(paths::area(paths::lines(clip), PaintMode::Clip, rule));
        }
        if transform != Transform::IDENTITY {
            self.ops.push(paths::transform(transform));
        }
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
