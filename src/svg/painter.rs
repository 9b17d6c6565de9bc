//! Turns usvg's tree into the items of a frame.
//!
//! Transforms are applied to the paths, which end up in millimetres. Throughout, `to_frame` maps a node's
//! coordinates to the frame's, and whatever lies outside `window` may be left out.

use std::cell::Cell;

use resvg::usvg::tiny_skia_path as skia;
use resvg::usvg::{self, Node, Paint, PaintOrder, Pattern};

use super::clip::{clipped, clipped_to_path};
use super::gradient::{self, Converted};
use super::paths::{fill_rule, has_countless_dashes, path, plain_stroke, rect, stroke_area, transform};
use super::text::Typesetter;
use super::{Art, Parsed, Reader, plain, raster};
use crate::diagnostic::Result;
use crate::frame::{Blend, Color, FillRule, Frame, Group, Item, Layer, Rgb, Shape};
use crate::geometry::{Mm, Path, Point, Rect, Size, Transform, least_scale};

/// A pattern that would paint more shapes than this is rasterised.
const MOST_PATTERN_SHAPES: f64 = 3000.0;

pub struct Painter<'a> {
    pub(super) reader: &'a Reader<'a>,
    parsed: &'a Parsed,
    pub(super) typesetter: Option<&'a Typesetter<'a>>,
    shapes_painted: Cell<usize>,
}

/// How a path is filled and stroked.
#[derive(Clone, Copy)]
pub(super) struct Paints<'a> {
    pub fill: Option<&'a usvg::Fill>,
    pub stroke: Option<&'a usvg::Stroke>,
    pub order: PaintOrder,
}

/// The items that draw something, or `None` if it can only be rasterised.
pub(super) type Vectors = Result<Option<Vec<Item>>>;

pub(super) fn color(usvg::Color { red, green, blue }: usvg::Color) -> Color {
    Rgb([red, green, blue]).into()
}

pub(super) fn frame_of(items: Vec<Item>) -> Frame {
    Frame { size: Size::default(), items: items.into() }
}

/// Puts `items` in a layer, unless that would make no difference or hide them altogether.
pub(super) fn layered(items: Vec<Item>, layer: Layer) -> Vec<Item> {
    match layer {
        _ if items.is_empty() || layer.opacity < 0.002 => Vec::new(),
        Layer { opacity: 0.998.., blend: Blend::Normal, mask: None } => items,
        _ => vec![layer_group(items, layer)],
    }
}

fn layer_group(items: Vec<Item>, layer: Layer) -> Item {
    Item::Group(Group { layer: Some(layer.into()), ..Group::new(frame_of(items), Transform::IDENTITY) })
}

pub(super) fn with_opacity(items: Vec<Item>, opacity: usvg::Opacity) -> Vec<Item> {
    layered(items, Layer::of_opacity(opacity.get().into()))
}

impl<'a> Painter<'a> {
    pub fn new(reader: &'a Reader<'a>, parsed: &'a Parsed, typesetter: Option<&'a Typesetter<'a>>) -> Self {
        Self { reader, parsed, typesetter, shapes_painted: Cell::new(0) }
    }

    pub fn children(&self, group: &usvg::Group, to_frame: Transform, window: Rect) -> Result<Vec<Item>> {
        let mut items = Vec::new();
        if !to_frame.is_finite() || to_frame.determinant().abs() < 1e-18 {
            return Ok(items);
        }
        for node in group.children() {
            self.count_shapes(1)?;
            let vectors = match node {
                Node::Group(group) => self.group(group, to_frame, window)?,
                Node::Path(shape) => self.path(shape, to_frame, window)?,
                Node::Text(text) => self.text(text, to_frame, window)?,
                Node::Image(image) => Some(self.image(image, to_frame)?),
            };
            items.extend(vectors.map_or_else(|| self.rasterised(node, to_frame, window), Ok)?);
        }
        Ok(items)
    }

    fn rasterised(&self, node: &Node, to_frame: Transform, window: Rect) -> Result<Vec<Item>> {
        let blend = if let Node::Group(group) = node { group.blend_mode() } else { Blend::Normal };
        let picture = raster::rasterise(node, to_frame, window, &self.parsed.file)?;
        Ok(layered(Vec::from_iter(picture), Layer { blend, ..Layer::of_opacity(1.0) }))
    }

    pub(super) fn count_shapes(&self, more: usize) -> Result<()> {
        self.shapes_painted.set(self.shapes_painted.get() + more);
        plain::limit_shapes(self.shapes_painted.get())
    }

    fn group(&self, group: &usvg::Group, to_frame: Transform, window: Rect) -> Vectors {
        if !group.filters().is_empty() {
            return Ok(None);
        }
        let to_frame = to_frame * transform(group.transform());
        let mut items = self.children(group, to_frame, window)?;
        if let Some(clip) = group.clip_path() {
            items = clipped(items, clip, to_frame);
        }
        if let Some(mask) = group.mask() {
            items = self.masked(items, mask, to_frame, window)?;
        }
        let layer = Layer { opacity: group.opacity().get().into(), blend: group.blend_mode(), mask: None };
        // Even an opaque layer matters if it keeps what it holds from blending with what lies under it.
        if group.isolate() && has_blending(&items) && layer.opacity == 1.0 {
            return Ok(Some(vec![layer_group(items, layer)]));
        }
        Ok(Some(layered(items, layer)))
    }

    pub(super) fn path(&self, shape: &usvg::Path, to_frame: Transform, window: Rect) -> Vectors {
        let bounds = shape.stroke_bounding_box().map(|bounds| rect(bounds).transformed(to_frame));
        if !shape.is_visible() || bounds.and_then(|bounds| bounds.grown(Mm(0.01)).overlap(window)).is_none() {
            return Ok(Some(Vec::new()));
        }
        let paints = Paints { fill: shape.fill(), stroke: shape.stroke(), order: shape.paint_order() };
        self.fill_and_stroke(shape.data(), paints, to_frame, window)
    }

    pub(super) fn fill_and_stroke(
        &self,
        data: &skia::Path,
        paints: Paints,
        to_frame: Transform,
        window: Rect,
    ) -> Vectors {
        let filled = match paints.fill {
            Some(fill) => self
                .area(path(data, to_frame), fill_rule(fill.rule()), fill.paint(), to_frame, window)?
                .map(|items| with_opacity(items, fill.opacity())),
            None => Some(Vec::new()),
        };
        let stroked = match paints.stroke {
            Some(stroke) => self
                .stroke(data, stroke, to_frame, window)?
                .map(|items| with_opacity(items, stroke.opacity())),
            None => Some(Vec::new()),
        };
        let (Some(mut filled), Some(mut stroked)) = (filled, stroked) else { return Ok(None) };
        if paints.order == PaintOrder::StrokeAndFill {
            stroked.append(&mut filled);
            return Ok(Some(stroked));
        }
        match (&mut filled[..], &stroked[..]) {
            // A flat fill and a plain stroke make one shape.
            ([Item::Shape(shape)], [Item::Shape(line)]) if line.stroke.is_some() => {
                shape.stroke = line.stroke
            }
            _ => filled.append(&mut stroked),
        }
        Ok(Some(filled))
    }

    /// Keeps a stroke as a stroke if a frame can express it, and otherwise fills the area that it covers.
    fn stroke(&self, data: &skia::Path, stroke: &usvg::Stroke, to_frame: Transform, window: Rect) -> Vectors {
        if let Paint::Color(paint) = stroke.paint()
            && let Some(plain) = plain_stroke(stroke, color(*paint), to_frame)
            && !has_countless_dashes(plain, data, to_frame)
        {
            let path = path(data, to_frame);
            let line = Shape { path, rule: FillRule::NonZero, fill: None, stroke: Some(plain) };
            return Ok(Some(vec![Item::Shape(line)]));
        }
        match stroke_area(data, stroke, to_frame) {
            Some(area) => self.area(area, FillRule::NonZero, stroke.paint(), to_frame, window),
            None => Ok(Some(Vec::new())),
        }
    }

    /// Fills `outline`, which is in the frame's coordinates already.
    fn area(
        &self,
        outline: Path,
        rule: FillRule,
        paint: &Paint,
        to_frame: Transform,
        window: Rect,
    ) -> Vectors {
        let flat = |path, color| vec![Item::Shape(Shape { rule, ..Shape::filled(path, color) })];
        let Some(area) = Rect::from(outline.control_box()).overlap(window) else {
            return Ok(Some(Vec::new()));
        };
        let converted = match paint {
            Paint::Color(paint) => return Ok(Some(flat(outline, color(*paint)))),
            Paint::Pattern(pattern) => {
                let tiles = self.pattern_tiles(pattern, to_frame, area)?;
                return Ok(tiles.map(|tiles| clipped_to_path(tiles, outline, rule)));
            }
            Paint::LinearGradient(gradient) => gradient::linear(gradient, to_frame, area.grown(Mm(0.2))),
            Paint::RadialGradient(gradient) => gradient::radial(gradient, to_frame, area.grown(Mm(0.2))),
        };
        Ok(match converted {
            Converted::Gradient(gradient) => {
                Some(clipped_to_path(vec![Item::Gradient(gradient.into())], outline, rule))
            }
            Converted::Flat(stop) => {
                Some(layered(flat(outline, stop.color), Layer::of_opacity(stop.opacity)))
            }
            Converted::TooIntricate => None,
        })
    }

    /// Covers `area` with copies of a pattern's tile.
    fn pattern_tiles(&self, pattern: &Pattern, to_frame: Transform, area: Rect) -> Vectors {
        let tile_rect = rect(pattern.rect().to_rect());
        let to_frame = to_frame * transform(pattern.transform()) * tile_rect.top_left().translation();
        // The tile is drawn at its printed size, so the scale is taken out of its placement.
        let scale = least_scale(to_frame);
        let size = tile_rect.size().scaled(scale);
        let to_frame = to_frame * Transform::scale(1.0 / scale);

        let to_cover = area.transformed(to_frame.inverse());
        let columns = (to_cover.x / size.width).floor()..(to_cover.right() / size.width).ceil();
        let rows = (to_cover.y / size.height).floor()..(to_cover.bottom() / size.height).ceil();
        let shapes_before = self.shapes_painted.get();
        let items = self.children(pattern.root(), Transform::scale(scale), size.rect())?;
        let shapes_in_tile = (self.shapes_painted.get() - shapes_before).max(1);
        let shapes = (columns.end - columns.start) * (rows.end - rows.start) * shapes_in_tile as f64;
        if !(0.0..=MOST_PATTERN_SHAPES).contains(&shapes) {
            return Ok(None);
        }
        self.count_shapes(shapes as usize)?;

        // Tiles overlap by a hair, or their seams would show.
        let clip = size.rect().grown(Mm(0.01)).path();
        let tile = frame_of(clipped_to_path(items, clip, FillRule::NonZero)).shared();
        let mut tiles = Vec::new();
        for row in rows.start as i64..rows.end as i64 {
            for column in columns.start as i64..columns.end as i64 {
                let corner = Point::new(size.width * column as f64, size.height * row as f64);
                tiles.push(Item::Group(Group::new(tile.clone(), to_frame * corner.translation())));
            }
        }
        Ok(Some(tiles))
    }

    fn image(&self, image: &usvg::Image, to_frame: Transform) -> Result<Vec<Item>> {
        let art = raster::proxy_index(image.kind()).and_then(|index| self.parsed.pictures.get(index));
        let Some(art) = art.filter(|_| image.is_visible()) else { return Ok(Vec::new()) };
        let place = Size::mm(image.size().width().into(), image.size().height().into()).rect();
        Ok(vec![self.art(art, place, to_frame)?])
    }

    /// Stretches `art` over `place`. It is drawn at its printed size, once for all cards that show it so.
    pub(super) fn art(&self, art: &Art, place: Rect, to_frame: Transform) -> Result<Item> {
        let printed = place.size().scaled(least_scale(to_frame));
        let size = Size::new(printed.width.max(Mm(0.01)), printed.height.max(Mm(0.01)));
        let frame = self.reader.frame(art, size)?;
        let onto_place =
            Transform::scale_non_uniform(place.width / frame.size.width, place.height / frame.size.height);
        // Only a face has room for the bleed of a PDF's page.
        let clip = matches!(art, Art::Clipping(_)).then(|| to_frame * place.path());
        Ok(Item::Group(Group {
            clip,
            ..Group::new(frame, to_frame * place.top_left().translation() * onto_place)
        }))
    }
}

/// Whether any of the items blends with what lies under them.
fn has_blending(items: &[Item]) -> bool {
    items.iter().any(|item| match item {
        Item::Group(Group { layer: Some(layer), .. }) => layer.blend != Blend::Normal,
        Item::Group(group) => has_blending(&group.frame.items),
        _ => false,
    })
}
