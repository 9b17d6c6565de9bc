//! Turns a drawing's text into glyph runs where it can, so that the text can be copied from a PDF.

use kurbo::Vec2;
use resvg::usvg::layout::{PositionedGlyph, Span};
use resvg::usvg::{self, Paint, PaintOrder};

use super::TextPiece;
use super::painter::{Painter, Paints, Vectors, color, frame_of, with_opacity};
use super::paths::{skia_path, transform};
use super::reshaping::Reshaper;
use super::typefaces::axis_settings;
use crate::diagnostic::Result;
use crate::frame::{Color, Glyph, GlyphRun, Group, Item};
use crate::geometry::{Mm, Path, Point, Rect, Transform, least_scale};

/// The slant that fontconfig gives to a font that has no italic.
const SLANT: Transform = Transform::new([1.0, 0.0, -0.2, 1.0, 0.0, 0.0]);

/// A run that starts at the origin, with the transform that puts it in its place.
#[derive(Clone)]
pub struct PlacedRun {
    pub(super) run: GlyphRun,
    /// Maps the run to the coordinates of its `<text>`.
    pub(super) to_text: Transform,
}

impl PlacedRun {
    pub fn new(run: GlyphRun, is_slanted: bool) -> Self {
        let to_text = run.origin.translation() * if is_slanted { SLANT } else { Transform::IDENTITY };
        Self { run: GlyphRun { origin: Point::ORIGIN, ..run }, to_text }
    }

    /// All its glyphs as one path, in the coordinates of its `<text>`.
    pub fn outlines(&self) -> Path {
        self.to_text * self.run.outlines()
    }
}

impl Painter<'_> {
    pub(super) fn text(&self, text: &usvg::Text, to_frame: Transform, window: Rect) -> Vectors {
        let parts = match self.typesetter.and_then(|typesetter| typesetter(text)) {
            Some(pieces) => self.typeset_text(pieces?, to_frame, window)?,
            None => self.usvg_text(text, to_frame, window)?,
        };
        // If any part has to be rasterised, the whole text is.
        let parts: Option<Vec<Vec<Item>>> = parts.into_iter().collect();
        Ok(parts.map(|parts| parts.into_iter().flatten().collect()))
    }

    /// Paints each piece of a text that the typesetter has laid out.
    fn typeset_text(
        &self,
        pieces: Vec<TextPiece>,
        to_frame: Transform,
        window: Rect,
    ) -> Result<Vec<Option<Vec<Item>>>> {
        let mut parts = Vec::new();
        for piece in pieces {
            match piece {
                TextPiece::Run { style, .. } if !style.is_visible() => {}
                TextPiece::Run { run, is_slanted, style } => {
                    let paints =
                        Paints { fill: style.fill(), stroke: style.stroke(), order: style.paint_order() };
                    parts.push(self.run(PlacedRun::new(run, is_slanted), paints, to_frame, window)?);
                }
                TextPiece::Icon { art, place } => parts.push(Some(vec![self.art(&art, place, to_frame)?])),
            }
        }
        Ok(parts)
    }

    /// Paints each run and each decoration line of a text that usvg has laid out.
    fn usvg_text(
        &self,
        text: &usvg::Text,
        to_frame: Transform,
        window: Rect,
    ) -> Result<Vec<Option<Vec<Item>>>> {
        let reshaper = Reshaper::if_needed(text, &self.reader.typefaces);
        let mut reshaped = reshaper.as_ref().and_then(Reshaper::whole_text);
        let mut parts = Vec::new();
        for (index, span) in text.layouted().iter().enumerate().filter(|(_, span)| span.visible) {
            for line in span.underline.iter().chain(&span.overline) {
                parts.push(self.path(line, to_frame, window)?);
            }
            let runs = match &mut reshaped {
                Some(runs_by_span) => std::mem::take(&mut runs_by_span[index]),
                None => self.runs_of_span(span, index, reshaper.as_ref()),
            };
            let paints =
                Paints { fill: span.fill.as_ref(), stroke: span.stroke.as_ref(), order: span.paint_order };
            for run in runs {
                parts.push(self.run(run, paints, to_frame, window)?);
            }
            if let Some(line) = &span.line_through {
                parts.push(self.path(line, to_frame, window)?);
            }
        }
        Ok(parts)
    }

    /// The runs of a span with its glyphs where usvg has placed them. Wrong clusters are shaped again.
    fn runs_of_span(&self, span: &Span, index: usize, reshaper: Option<&Reshaper>) -> Vec<PlacedRun> {
        let mut glyphs = Vec::new();
        let mut reshaped = Vec::new();
        for cluster in span.positioned_glyphs.split_inclusive(|glyph| !glyph.text.is_empty()) {
            match reshaper.and_then(|reshaper| reshaper.cluster(cluster, index)) {
                Some(runs) => reshaped.extend(runs),
                None => glyphs.extend(cluster.iter().filter(|glyph| glyph.id.0 != 0)),
            }
        }
        let mut runs = self.join_into_runs(span, &glyphs);
        runs.append(&mut reshaped);
        runs
    }

    /// usvg places each glyph by itself. This joins those that share a font and a baseline.
    fn join_into_runs(&self, span: &Span, glyphs: &[&PositionedGlyph]) -> Vec<PlacedRun> {
        let typefaces = &self.reader.typefaces;
        let mut runs = Vec::<PlacedRun>::new();
        // These describe the last run: the way into its ems, and how many ems along it its last glyph lies.
        let mut text_to_run = Transform::IDENTITY;
        let mut last_x = 0.0;
        for glyph in glyphs {
            let entry = typefaces.by_id(glyph.font);
            let settings = axis_settings(&span.variations, span.font_optical_sizing, span.font_size.get());
            let font = entry.font.varied(settings);
            let glyph_to_text = transform(glyph.transform()) * Transform::scale(font.units_per_em());
            let [a, b, c, d, x, y] = (text_to_run * glyph_to_text).as_coeffs();
            let is_on_baseline =
                (a - 1.0).abs().max(b.abs()).max(c.abs()).max((d - 1.0).abs()).max(y.abs()) < 1e-3;
            match runs.last_mut() {
                Some(PlacedRun { run, .. }) if is_on_baseline && run.font == font => {
                    run.glyphs.last_mut().expect("a run has a glyph").advance = (x - last_x) as f32;
                    last_x = x;
                }
                _ => {
                    typefaces.fonts.note_use(&font);
                    let run = GlyphRun {
                        origin: Point::ORIGIN,
                        font,
                        size: Mm(1.0),
                        color: Color::WHITE,
                        text: String::new(),
                        glyphs: Vec::new(),
                    };
                    let to_text = if entry.is_slanted { glyph_to_text * SLANT } else { glyph_to_text };
                    runs.push(PlacedRun { run, to_text });
                    text_to_run = glyph_to_text.inverse();
                    last_x = 0.0;
                }
            }
            let run = &mut runs.last_mut().expect("one was just found or made").run;
            let id = glyph.id.0 as u16;
            let start = run.text.len() as u32;
            run.text += &glyph.text;
            let text = start..run.text.len() as u32;
            run.glyphs.push(Glyph { id, advance: run.font.advance(id), offset: (0.0, 0.0), text });
        }
        runs
    }

    /// Paints one run. A fill of flat colour stays text, while a stroke or any other fill becomes a path.
    fn run(&self, placed: PlacedRun, paints: Paints, to_frame: Transform, window: Rect) -> Vectors {
        let as_path = |paints| match skia_path(&placed.outlines()) {
            Some(data) => self.fill_and_stroke(&data, paints, to_frame, window),
            None => Ok(Some(Vec::new())),
        };
        let Some((fill, Paint::Color(paint))) = paints.fill.map(|fill| (fill, fill.paint())) else {
            return as_path(paints);
        };
        let stroked = match paints.stroke {
            Some(_) => as_path(Paints { fill: None, ..paints })?,
            None => Some(Vec::new()),
        };
        let Some(stroked) = stroked else { return Ok(None) };
        let run = GlyphRun { color: color(*paint), ..placed.run };
        let text = text_item(run, to_frame * placed.to_text, window);
        let mut items = with_opacity(Vec::from_iter(text), fill.opacity());
        if paints.order == PaintOrder::StrokeAndFill {
            items.splice(..0, stroked);
        } else {
            items.extend(stroked);
        }
        Ok(Some(items))
    }
}

/// Places a run in the frame, with the scale taken into its size. Returns `None` if it would not show.
fn text_item(mut run: GlyphRun, to_frame: Transform, window: Rect) -> Option<Item> {
    let scale = least_scale(to_frame);
    let placement = to_frame * Transform::scale(1.0 / scale);
    run.size = run.size * scale;
    if run.size < Mm(0.01) || run.loose_bounds().transformed(placement).overlap(window).is_none() {
        return None;
    }
    let rotation = placement.with_translation(Vec2::ZERO);
    let axes = [kurbo::Point::new(1.0, 0.0), kurbo::Point::new(0.0, 1.0)];
    if axes.into_iter().all(|axis| (rotation * axis).distance(axis) < 1e-4) {
        Some(Item::Text(GlyphRun { origin: Point::ORIGIN.transformed(placement), ..run }))
    } else {
        Some(Item::Group(Group::new(frame_of(vec![Item::Text(run)]), placement)))
    }
}
