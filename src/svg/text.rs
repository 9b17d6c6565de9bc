//! Text as glyph runs, so that it can be copied from a PDF.

use kurbo::{Point as Spot, Vec2};
use resvg::usvg::layout::{PositionedGlyph, Span};
use resvg::usvg::{self, Paint, PaintOrder};

use super::SetText;
use super::painter::{Painter, Paints, Vectors, color, faded, frame_of};
use super::paths::{skia_path, transform};
use super::stand_ins::Mender;
use super::typefaces::axes;
use crate::frame::{Color, Glyph, GlyphRun, Group, Item};
use crate::geometry::{Mm, Point, Rect, Transform, magnification};

/// As fontconfig slants a font that has no italic.
const SLANT: Transform = Transform::new([1.0, 0.0, -0.2, 1.0, 0.0, 0.0]);

/// A run that starts at the origin, and its way into the text's own units.
pub(super) type PlacedRun = (GlyphRun, Transform);

impl SetText<'_> {
    pub fn placed(run: &GlyphRun, is_slanted: bool) -> PlacedRun {
        let placing = run.origin.translation() * if is_slanted { SLANT } else { Transform::IDENTITY };
        (GlyphRun { origin: Point::ORIGIN, ..run.clone() }, placing)
    }
}

impl Painter<'_> {
    pub(super) fn text(&self, text: &usvg::Text, outer: Transform, window: Rect) -> Vectors {
        let mut parts = Vec::new();
        if let Some(set) = self.typesetter.and_then(|typesetter| typesetter(text)) {
            for piece in set? {
                parts.push(match piece {
                    SetText::Run { style, .. } if !style.is_visible() => continue,
                    SetText::Run { run, is_slanted, style } => {
                        let paints =
                            Paints { fill: style.fill(), stroke: style.stroke(), order: style.paint_order() };
                        self.run(SetText::placed(&run, is_slanted), paints, outer, window)?
                    }
                    SetText::Icon { art, place } => Some(vec![self.art(&art, place, outer)?]),
                });
            }
        } else {
            let mender = Mender::of(text, &self.reader.typefaces);
            let mut lines = mender.as_ref().and_then(Mender::lines).map(Vec::into_iter);
            for (index, span) in text.layouted().iter().enumerate() {
                let mended = lines.as_mut().and_then(Iterator::next);
                if !span.visible {
                    continue;
                }
                let paints = Paints {
                    fill: span.fill.as_ref(),
                    stroke: span.stroke.as_ref(),
                    order: span.paint_order,
                };
                for line in span.underline.iter().chain(&span.overline) {
                    parts.push(self.path(line, outer, window)?);
                }
                for run in mended.unwrap_or_else(|| self.runs(span, mender.as_ref().map(|it| (it, index)))) {
                    parts.push(self.run(run, paints, outer, window)?);
                }
                parts.extend(
                    span.line_through.as_ref().map(|line| self.path(line, outer, window)).transpose()?,
                );
            }
        }
        Ok(parts.into_iter().collect::<Option<Vec<_>>>().map(|parts| parts.into_iter().flatten().collect()))
    }

    /// As usvg has placed them. `mender` comes with the number of the span.
    fn runs(&self, span: &Span, mender: Option<(&Mender, usize)>) -> Vec<PlacedRun> {
        let (mut runs, mut glyphs, mut mended): (Vec<PlacedRun>, _, _) = Default::default();
        for cluster in span.positioned_glyphs.split_inclusive(|glyph| !glyph.text.is_empty()) {
            match mender.and_then(|(mender, span)| mender.cluster(cluster, span)) {
                Some(own) => Vec::extend(&mut mended, own),
                None => Vec::extend(&mut glyphs, cluster),
            }
        }
        // From the text's units to the ems of the last run, and the place of its last glyph there.
        let mut to_ems = Transform::IDENTITY;
        let mut last = 0.0;
        for glyph in glyphs.into_iter().filter(|glyph: &&PositionedGlyph| glyph.id.0 != 0) {
            let typeface = self.reader.typefaces.by_id(glyph.font);
            let id = glyph.id.0 as u16;
            let font =
                typeface.font.varied(axes(&span.variations, span.font_optical_sizing, span.font_size.get()));
            let from_ems = transform(glyph.transform()) * Transform::scale(font.units_per_em());
            let [a, b, c, d, across, down] = (to_ems * from_ems).as_coeffs();
            let is_in_line =
                (a - 1.0).abs().max(b.abs()).max(c.abs()).max((d - 1.0).abs()).max(down.abs()) < 1e-3;
            match runs.last_mut().filter(|(run, _)| is_in_line && run.font == font) {
                Some((run, _)) => {
                    run.glyphs.last_mut().expect("a run has a glyph").advance = (across - last) as f32;
                    last = across;
                }
                None => {
                    self.reader.typefaces.fonts.note_use(&font);
                    let text = String::new();
                    let glyphs = Vec::new();
                    let run = GlyphRun {
                        origin: Point::ORIGIN,
                        font,
                        size: Mm(1.0),
                        color: Color::WHITE,
                        text,
                        glyphs,
                    };
                    runs.push((run, if typeface.is_slanted { from_ems * SLANT } else { from_ems }));
                    to_ems = from_ems.inverse();
                    last = 0.0;
                }
            }
            let (run, _) = runs.last_mut().expect("one was just found or made");
            let start = run.text.len() as u32;
            run.text += &glyph.text;
            let text = start..run.text.len() as u32;
            run.glyphs.push(Glyph { id, advance: run.font.advance(id), offset: (0.0, 0.0), text });
        }
        runs.append(&mut mended);
        runs
    }

    fn run(&self, (mut run, placing): PlacedRun, paints: Paints, outer: Transform, window: Rect) -> Vectors {
        let outlined = |run: &GlyphRun, paints| match skia_path(&(placing * run.outlines())) {
            Some(data) => self.outline(&data, paints, outer, window),
            None => Ok(Some(Vec::new())),
        };
        let Some((fill, Paint::Color(paint))) = paints.fill.map(|fill| (fill, fill.paint())) else {
            return outlined(&run, paints);
        };
        let line = match paints.stroke {
            Some(_) => outlined(&run, Paints { fill: None, ..paints })?,
            None => Some(Vec::new()),
        };
        let scale = magnification(outer * placing);
        let turning = outer * placing * Transform::scale(1.0 / scale);
        run.size = run.size * scale;
        run.color = color(*paint);
        let is_upright = [(1.0, 0.0), (0.0, 1.0)]
            .map(Spot::from)
            .iter()
            .all(|axis| (turning.with_translation(Vec2::ZERO) * *axis).distance(*axis) < 1e-4);
        let text = match is_upright {
            _ if run.size < Mm(0.01) || run.loose_bounds().transformed(turning).overlap(window).is_none() => {
                None
            }
            true => Some(Item::Text(GlyphRun { origin: Point::ORIGIN.transformed(turning), ..run })),
            false => Some(Item::Group(Group::new(frame_of(vec![Item::Text(run)]), turning))),
        };
        let mut letters = faded(Vec::from_iter(text), fill.opacity());
        Ok(line.map(|line| {
            let at = if paints.order == PaintOrder::StrokeAndFill { 0 } else { letters.len() };
            letters.splice(at..at, line);
            letters
        }))
    }
}
