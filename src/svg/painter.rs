//! From usvg's tree to the items of a frame. Transforms are worked into the outlines, which are in millimetres.

use std::cell::Cell;
use std::sync::Arc;

use resvg::usvg::tiny_skia_path as skia;
use resvg::usvg::{self, Node, Paint, PaintOrder, Pattern};

use super::clip::{clipped, within};
use super::gradient::{self, Shading};
use super::paths::{has_countless_dashes, path, pen, rect, rule, stroked, transform};
use super::{Parsed, Reader, pixels};
use crate::diagnostic::{Diagnostic, Result};
use crate::frame::{Blend, Color, FillRule, Frame, GlyphRun, Group, Item, Layer, Rgb, Shape};
use crate::geometry::{Mm, Path, Point, Rect, Size, Transform, magnification};

/// A pattern that would paint more shapes than this becomes a picture.
const MOST_PATTERN_SHAPES: f64 = 3000.0;
const MOST_SHAPES: usize = 300_000;

/// Sets a text that usvg cannot, in the text's own units; `None` leaves it to usvg.
pub type Typesetter<'a> = dyn for<'t> Fn(&'t usvg::Text) -> Option<Result<Vec<SetText<'t>>>> + 'a;

pub enum SetText<'a> {
    /// Its colour is that of `style`.
    Run {
        run: GlyphRun,
        is_slanted: bool,
        style: &'a usvg::TextSpan,
    },
    Icon {
        art: super::Art,
        place: Rect,
    },
}

pub struct Painter<'a> {
    pub(super) reader: &'a Reader<'a>,
    parsed: &'a Parsed,
    pub(super) typesetter: Option<&'a Typesetter<'a>>,
    shapes: Cell<usize>,
}

/// The paints of one outline.
#[derive(Clone, Copy)]
pub(super) struct Paints<'a> {
    pub fill: Option<&'a usvg::Fill>,
    pub stroke: Option<&'a usvg::Stroke>,
    pub order: PaintOrder,
}

/// `None` for what only a picture can hold.
pub(super) type Vectors = Result<Option<Vec<Item>>>;

pub(super) fn color(usvg::Color { red, green, blue }: usvg::Color) -> Color {
    Rgb([red, green, blue]).into()
}

pub(super) fn frame_of(items: Vec<Item>) -> Frame {
    Frame { size: Size::default(), items: items.into() }
}

pub(super) fn layered(items: Vec<Item>, layer: Layer) -> Vec<Item> {
    match layer {
        _ if items.is_empty() || layer.opacity < 0.002 => Vec::new(),
        Layer { opacity: 0.998.., blend: Blend::Normal, mask: None } => items,
        _ => vec![Item::Group(Group {
            layer: Some(layer.into()),
            ..Group::new(frame_of(items), Transform::IDENTITY)
        })],
    }
}

pub(super) fn faded(items: Vec<Item>, opacity: usvg::Opacity) -> Vec<Item> {
    layered(items, Layer::of_opacity(opacity.get().into()))
}

impl<'a> Painter<'a> {
    pub fn new(reader: &'a Reader<'a>, parsed: &'a Parsed, typesetter: Option<&'a Typesetter<'a>>) -> Self {
        Self { reader, parsed, typesetter, shapes: Cell::new(0) }
    }

    pub fn children(&self, group: &usvg::Group, outer: Transform, window: Rect) -> Result<Vec<Item>> {
        let mut items = Vec::new();
        if !outer.is_finite() || outer.determinant().abs() < 1e-18 {
            return Ok(items);
        }
        for node in group.children() {
            self.count(1)?;
            let vectors = match node {
                Node::Group(group) => self.group(group, outer, window)?,
                Node::Path(shape) => self.path(shape, outer, window)?,
                Node::Text(text) => self.text(text, outer, window)?,
                Node::Image(image) => Some(self.image(image, outer)?),
            };
            items.extend(vectors.unwrap_or_else(|| {
                let blend = if let Node::Group(group) = node { group.blend_mode() } else { Blend::Normal };
                let picture = pixels::painted(node, outer, window, &self.parsed.file);
                layered(Vec::from_iter(picture), Layer { blend, ..Layer::of_opacity(1.0) })
            }));
        }
        Ok(items)
    }

    fn count(&self, shapes: usize) -> Result<()> {
        self.shapes.set(self.shapes.get() + shapes);
        if self.shapes.get() > MOST_SHAPES {
            let message = format!("this drawing expands to more than {MOST_SHAPES} shapes");
            return Err(Diagnostic::new(message).hint("simplify it, or export it as a PNG picture"));
        }
        Ok(())
    }

    fn group(&self, group: &usvg::Group, outer: Transform, window: Rect) -> Vectors {
        if !group.filters().is_empty() {
            return Ok(None);
        }
        let placing = outer * transform(group.transform());
        let mut items = self.children(group, placing, window)?;
        if let Some(clip) = group.clip_path() {
            items = clipped(items, clip, placing);
        }
        if let Some(mask) = group.mask() {
            items = self.masked(items, mask, placing, window)?;
        }
        let layer = Layer { opacity: group.opacity().get().into(), blend: group.blend_mode(), mask: None };
        if group.isolate() && blends(&items) && layer.opacity == 1.0 {
            let isolated =
                Group { layer: Some(layer.into()), ..Group::new(frame_of(items), Transform::IDENTITY) };
            return Ok(Some(vec![Item::Group(isolated)]));
        }
        Ok(Some(layered(items, layer)))
    }

    pub(super) fn path(&self, shape: &usvg::Path, outer: Transform, window: Rect) -> Vectors {
        let bounds = shape.stroke_bounding_box().map(|bounds| rect(bounds).transformed(outer));
        if !shape.is_visible() || bounds.and_then(|bounds| bounds.grown(Mm(0.01)).overlap(window)).is_none() {
            return Ok(Some(Vec::new()));
        }
        let paints = Paints { fill: shape.fill(), stroke: shape.stroke(), order: shape.paint_order() };
        self.outline(shape.data(), paints, outer, window)
    }

    pub(super) fn outline(
        &self,
        data: &skia::Path,
        paints: Paints,
        outer: Transform,
        window: Rect,
    ) -> Vectors {
        let filled = |fill: &usvg::Fill| {
            let items = self.area(path(data, outer), rule(fill.rule()), fill.paint(), outer, window)?;
            Ok(items.map(|items| faded(items, fill.opacity())))
        };
        let drawn = |stroke: &usvg::Stroke| {
            let plain = if let Paint::Color(paint) = stroke.paint() {
                pen(stroke, color(*paint), outer).filter(|pen| !has_countless_dashes(*pen, data, outer))
            } else {
                None
            };
            let items = match (plain, plain.is_none().then(|| stroked(data, stroke, outer)).flatten()) {
                (None, Some(area)) => self.area(area, FillRule::NonZero, stroke.paint(), outer, window)?,
                (None, None) => Some(Vec::new()),
                (stroke, _) => Some(vec![Item::Shape(Shape {
                    path: path(data, outer),
                    rule: FillRule::NonZero,
                    fill: None,
                    stroke,
                })]),
            };
            Ok(items.map(|items| faded(items, stroke.opacity())))
        };
        let nothing = || Ok(Some(Vec::new()));
        let fill: Vectors = paints.fill.map_or_else(nothing, filled);
        let line: Vectors = paints.stroke.map_or_else(nothing, drawn);
        Ok(fill?.zip(line?).map(|(mut fill, line)| match (paints.order, &mut fill[..], &line[..]) {
            (PaintOrder::StrokeAndFill, ..) => [line, fill].concat(),
            (_, [Item::Shape(shape)], [Item::Shape(Shape { stroke: stroke @ Some(_), .. })]) => {
                shape.stroke = *stroke;
                fill
            }
            _ => [fill, line].concat(),
        }))
    }

    fn area(&self, outline: Path, rule: FillRule, paint: &Paint, outer: Transform, window: Rect) -> Vectors {
        let flat = |path, color| vec![Item::Shape(Shape { rule, ..Shape::filled(path, color) })];
        let Some(area) = Rect::from(outline.control_box()).overlap(window) else {
            return Ok(Some(Vec::new()));
        };
        let shading = match paint {
            Paint::Color(paint) => return Ok(Some(flat(outline, color(*paint)))),
            Paint::Pattern(pattern) => {
                return Ok(self.tiles(pattern, outer, area)?.map(|tiles| within(tiles, outline, rule)));
            }
            Paint::LinearGradient(gradient) => gradient::linear(gradient, outer, area.grown(Mm(0.2))),
            Paint::RadialGradient(gradient) => gradient::radial(gradient, outer, area.grown(Mm(0.2))),
        };
        Ok(match shading {
            Shading::Gradient(gradient) => Some(within(vec![Item::Gradient(gradient.into())], outline, rule)),
            Shading::Flat(stop) => Some(layered(flat(outline, stop.color), Layer::of_opacity(stop.opacity))),
            Shading::TooIntricate => None,
        })
    }

    fn tiles(&self, pattern: &Pattern, outer: Transform, area: Rect) -> Vectors {
        let own = rect(pattern.rect().to_rect());
        let placing = outer * transform(pattern.transform()) * own.top_left().translation();
        let scale = magnification(placing);
        let tile = own.size().scaled(scale);
        let placing = placing * Transform::scale(1.0 / scale);
        let reach = area.transformed(placing.inverse());
        let [left, top] = [reach.x / tile.width, reach.y / tile.height].map(f64::floor);
        let [right, bottom] = [reach.right() / tile.width, reach.bottom() / tile.height].map(f64::ceil);
        let before = self.shapes.get();
        let items = self.children(pattern.root(), Transform::scale(scale), tile.rect())?;
        let shapes = (right - left) * (bottom - top) * (self.shapes.get() - before).max(1) as f64;
        if !(0.0..=MOST_PATTERN_SHAPES).contains(&shapes) {
            return Ok(None);
        }
        self.count(shapes as usize)?;
        // Tiles overlap by a hair, or their seams would show.
        let one = frame_of(within(items, tile.rect().grown(Mm(0.01)).path(), FillRule::NonZero)).shared();
        let places = (top as i64..bottom as i64)
            .flat_map(|row| (left as i64..right as i64).map(move |column| (column, row)));
        let place = |(column, row): (i64, i64)| {
            let corner = Point::new(tile.width * column as f64, tile.height * row as f64);
            Item::Group(Group::new(one.clone(), placing * corner.translation()))
        };
        Ok(Some(places.map(place).collect()))
    }

    fn image(&self, image: &usvg::Image, outer: Transform) -> Result<Vec<Item>> {
        let art = pixels::number_of(image.kind()).and_then(|number| self.parsed.pictures.get(number));
        let place = Size::mm(image.size().width().into(), image.size().height().into()).rect();
        art.filter(|_| image.is_visible()).map(|art| self.art(art, place, outer)).into_iter().collect()
    }

    /// It is drawn at its printed size, so that all cards that show it at that size share it.
    pub(super) fn art(&self, art: &super::Art, place: Rect, outer: Transform) -> Result<Item> {
        let printed = place.size().scaled(magnification(outer));
        let size = Size::new(printed.width.max(Mm(0.01)), printed.height.max(Mm(0.01)));
        let frame: Arc<Frame> = self.reader.frame(art, size)?;
        let back =
            Transform::scale_non_uniform(place.width / frame.size.width, place.height / frame.size.height);
        Ok(Item::Group(Group::new(frame, outer * place.top_left().translation() * back)))
    }
}

fn blends(items: &[Item]) -> bool {
    items.iter().any(|item| match item {
        Item::Group(Group { layer: Some(layer), .. }) => layer.blend != Blend::Normal,
        Item::Group(group) => blends(&group.frame.items),
        _ => false,
    })
}
