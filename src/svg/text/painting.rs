//! Paints a drawing's text as glyph runs, so that it can be copied from a PDF.

use kurbo::Vec2;
use resvg::usvg::{self, Paint, PaintOrder};

use super::layout::lay_out;
use super::{LinePaint, Piece, TextPiece, is_probe};
use crate::frame::{FillRule, GlyphRun, Group, Item, Rgb, Shape};
use crate::geometry::{Mm, Path, Point, Rect, Transform, least_scale};
use crate::svg::painter::{Painter, Paints, Vectors, color, frame_of, with_opacity};
use crate::svg::paths::skia_path;

impl Painter<'_> {
    pub(in crate::svg) fn text(&self, text: &usvg::Text, to_frame: Transform, window: Rect) -> Vectors {
        let set = match self.typesetter.filter(|_| is_probe(text)) {
            Some(typesetter) => typesetter(text, Some(to_frame))?,
            None => lay_out(&self.reader.typefaces, text, &[]),
        };
        self.count_shapes(set.words.iter().map(|(_, words)| words.chars().count()).sum())?;
        let mut items = Vec::new();
        for piece in set.pieces {
            // Only a gradient or a pattern may have to be rasterised, and such a text has become outlines.
            items.extend(self.piece(piece, to_frame, window)?.into_iter().flatten());
        }
        Ok(Some(items))
    }

    fn piece(&self, TextPiece { style, piece }: TextPiece, to_frame: Transform, window: Rect) -> Vectors {
        let paints = Paints { fill: style.fill(), stroke: style.stroke(), order: style.paint_order() };
        match piece {
            Piece::Run { run, to_text } => self.run(run, to_text, paints, to_frame, window),
            Piece::Shape { path, paint: LinePaint::OfLetters } => {
                self.outline(&path, paints, to_frame, window)
            }
            Piece::Shape { path, paint: LinePaint::Own(own) } => self.outline(
                &path,
                Paints { fill: own.fill(), stroke: own.stroke(), ..paints },
                to_frame,
                window,
            ),
            Piece::Shape { path, paint: LinePaint::Flat(color) } => {
                let [_, rgb @ ..] = color.to_be_bytes();
                Ok(Some(vec![Item::Shape(Shape::filled(to_frame * path, Rgb(rgb).into()))]))
            }
            Piece::Icon { art, place } => Ok(Some(vec![self.art(&art, place, to_frame)?])),
        }
    }

    fn outline(&self, outline: &Path, paints: Paints, to_frame: Transform, window: Rect) -> Vectors {
        let Some(data) = skia_path(outline) else { return Ok(None) };
        let mut items = self.fill_and_stroke(&data, paints, to_frame, window)?;
        // The contours of letters overlap, whatever `fill-rule` says.
        for item in items.iter_mut().flatten() {
            if let Item::Shape(shape) = item {
                shape.rule = FillRule::NonZero;
            }
        }
        Ok(items)
    }

    /// Paints one run. Its fill stays text, while a stroke becomes a path.
    fn run(
        &self,
        run: GlyphRun,
        to_text: Transform,
        paints: Paints,
        to_frame: Transform,
        window: Rect,
    ) -> Vectors {
        let as_path = |paints| self.outline(&(to_text * run.outlines()), paints, to_frame, window);
        let Some((fill, Paint::Color(paint))) = paints.fill.map(|fill| (fill, fill.paint())) else {
            return as_path(paints);
        };
        let stroked = match paints.stroke {
            Some(_) => as_path(Paints { fill: None, ..paints })?.unwrap_or_default(),
            None => Vec::new(),
        };
        let text = text_item(GlyphRun { color: color(*paint), ..run }, to_frame * to_text, window);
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
