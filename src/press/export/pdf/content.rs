//! One frame as a content stream, which serves as a page's body and as a form alike.

use std::collections::BTreeSet;

use lopdf::{Stream, dictionary};
use printpdf::{
    DictItem, ExtendedGraphicsStateId, LineCapStyle, LineDashPattern, LineJoinStyle, Op, PaintMode, Pt,
};

use super::operators::{Resource, encode, operator};
use super::paths;
use super::text::TextObject;
use super::{Assets, compressed};
use crate::frame::{Color, Dash, Frame, GlyphRun, Group, Item, Picture, Shape, Stroke};
use crate::geometry::{Mm, Path, Transform};
use crate::press::proof::precision::{line_width, rounded};

pub struct ContentStream {
    pub stream: Stream,
    pub resources: BTreeSet<Resource>,
}

impl ContentStream {
    pub fn of(frame: &Frame, assets: &Assets<'_>) -> Self {
        let mut builder = ContentBuilder {
            assets,
            ops: Vec::with_capacity(4 * frame.items.len()),
            resources: BTreeSet::new(),
            state: State::default(),
            text: None,
        };
        builder.frame(frame);
        Self { stream: compressed(dictionary! {}, &encode(builder.ops)), resources: builder.resources }
    }
}

/// What this stream has set. A form inherits the rest from wherever it is drawn, so that is unknown,
/// but for overprinting, which is always off there.
#[derive(Clone, Copy, Default)]
struct State {
    fill: Option<Color>,
    line: Option<Color>,
    width: Option<Mm>,
    round: Option<bool>,
    dash: Option<Option<Dash>>,
    overprint: bool,
}

fn changes<T: PartialEq + Copy>(known: &mut Option<T>, value: T) -> bool {
    known.replace(value) != Some(value)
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
        for item in &frame.items {
            let overprints = self.assets.overprints.contains(item);
            match item {
                Item::Text(run) => self.text(run, overprints),
                Item::Shape(shape) => self.shape(shape, overprints),
                Item::Picture(picture) => self.picture(picture),
                Item::Group(group) if self.assets.survey.bounds(item).is_some() => self.group(group),
                Item::Group(_) | Item::Gradient(_) => {}
            }
        }
        self.end_text();
    }

    fn text(&mut self, run: &GlyphRun, overprints: bool) {
        self.overprint(overprints);
        let Some(font) = self.assets.fonts.iter().position(|subset| *subset.font == run.font) else {
            self.end_text();
            return self.fill(&run.outlines(), run.color);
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
        if let Some(color) = shape.fill {
            self.overprint(false);
            self.fill(&shape.path, color);
        }
        // A PDF line of no width is drawn one pixel wide, and not left out as in other formats.
        if let Some(stroke) = shape.stroke.filter(|stroke| stroke.width > Mm::ZERO) {
            self.overprint(stroke_overprints);
            self.pen(stroke);
            self.ops.extend(paths::lines(&shape.path).into_iter().map(|line| Op::DrawLine { line }));
        }
    }

    fn fill(&mut self, path: &Path, color: Color) {
        let lines = paths::lines(path);
        if !lines.is_empty() {
            self.fill_color(color);
            self.ops.push(paths::area(lines, PaintMode::Fill));
        }
    }

    fn fill_color(&mut self, color: Color) {
        if changes(&mut self.state.fill, color) {
            self.ops.push(Op::SetFillColor { col: self.color(color) });
        }
    }

    fn pen(&mut self, stroke: Stroke) {
        if changes(&mut self.state.line, stroke.color) {
            self.ops.push(Op::SetOutlineColor { col: self.color(stroke.color) });
        }
        self.line_width(stroke.width);
        self.line_ends(stroke.cap == kurbo::Cap::Round);
        if changes(&mut self.state.dash, stroke.dash) {
            // Errors add up along the line, so dashes keep every digit.
            let dash = match stroke.dash {
                Some(dash) => {
                    LineDashPattern::new(dash.start().0 as f32, &[dash.on.0 as f32, dash.off.0 as f32])
                }
                None => LineDashPattern::new(0.0, &[]),
            };
            self.ops.push(Op::SetLineDashPattern { dash });
        }
    }

    fn line_width(&mut self, width: Mm) {
        if changes(&mut self.state.width, width) {
            self.ops.push(Op::SetOutlineThickness { pt: Pt(line_width(width)) });
        }
    }

    fn line_ends(&mut self, round: bool) {
        if changes(&mut self.state.round, round) {
            let (cap, join) = match round {
                true => (LineCapStyle::Round, LineJoinStyle::Round),
                false => (LineCapStyle::Butt, LineJoinStyle::Miter),
            };
            self.ops.extend([Op::SetLineCapStyle { cap }, Op::SetLineJoinStyle { join }]);
        }
    }

    /// MuPDF's cleaner drops what a form sets to PDF's defaults, so a form must inherit those.
    fn default_pen(&mut self) {
        self.end_text();
        if self.state.width.is_some() {
            self.line_width(Mm(1.0));
        }
        if self.state.round.is_some() {
            self.line_ends(false);
        }
    }

    fn color(&self, color: Color) -> printpdf::Color {
        if self.assets.pdfx.is_some() {
            let [c, m, y, k] = color.cmyk.0.map(|percent| f32::from(percent) / 100.0);
            printpdf::Color::Cmyk(printpdf::Cmyk::new(c, m, y, k, None))
        } else {
            let [r, g, b] = color.rgb.0.map(|level| rounded(f64::from(level) / 255.0));
            printpdf::Color::Rgb(printpdf::Rgb::new(r, g, b, None))
        }
    }

    fn overprint(&mut self, on: bool) {
        if std::mem::replace(&mut self.state.overprint, on) != on {
            self.resources.insert(Resource::Overprint(on));
            self.ops
                .push(Op::LoadGraphicsState { gs: ExtendedGraphicsStateId(Resource::Overprint(on).name()) });
        }
    }

    fn picture(&mut self, picture: &Picture) {
        let image = self.assets.images.index(picture).expect("every surveyed picture has an image object");
        let transform = picture.image.placement(picture.rect) * Picture::UPSIDE_DOWN;
        self.within(transform, None, |builder| builder.paint(Resource::Image(image)));
    }

    fn group(&mut self, group: &Group) {
        let index = self.assets.survey.index(&group.frame);
        let is_form = self.assets.survey.entries[index].is_shared();
        if is_form {
            self.default_pen();
        }
        self.within(group.transform, group.clip.as_ref(), |builder| {
            if is_form {
                builder.paint(Resource::Form(index));
            } else {
                builder.frame(&group.frame);
            }
        });
    }

    fn within(&mut self, transform: Transform, clip: Option<&Path>, draw: impl FnOnce(&mut Self)) {
        self.end_text();
        if clip.is_none() && transform == Transform::IDENTITY {
            return draw(self);
        }
        let outside = self.state;
        self.ops.push(Op::SaveGraphicsState);
        self.ops.extend(clip.map(|clip| paths::area(paths::lines(clip), PaintMode::Clip)));
        self.ops.extend((transform != Transform::IDENTITY).then(|| paths::transform(transform)));
        draw(self);
        self.ops.push(Op::RestoreGraphicsState);
        self.state = outside;
    }

    fn paint(&mut self, object: Resource) {
        self.overprint(false);
        self.resources.insert(object);
        self.ops.push(operator("Do", DictItem::Name(object.name().into_bytes())));
    }
}
