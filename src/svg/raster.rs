//! Has resvg rasterise what a frame cannot express, such as filters.
//!
//! usvg is never given a drawing's pictures themselves. It gets a proxy for each, which leads back to the
//! picture, and which holds pixels only if resvg may have to paint them.

use std::path::Path;

use resvg::tiny_skia::{self, Pixmap};
use resvg::usvg::filter::Kind;
use resvg::usvg::{ImageHrefResolver, ImageKind, Node, Options, Tree};

use super::paths::{rect, transform};
use super::plain::lighting;
use super::{Art, PIXEL, xml};
use crate::diagnostic::{Diagnostic, Result};
use crate::frame::{Image, ImageFile, Item, Picture};
use crate::geometry::{Mm, Rect, Transform, mean_scale};

pub const DPI: f64 = 400.0;
const MOST_PIXELS: f64 = 24e6;
/// A filter that would read more pixels than this is painted more coarsely, down to [`LEAST_DPI`].
const MOST_STEPS: f64 = 3e9;
const LEAST_DPI: f64 = 150.0;

/// Makes a picture of the part of `node` within `window`. `to_frame` starts from its parent's coordinates.
pub fn rasterise(node: &Node, to_frame: Transform, window: Rect, file: &Path) -> Result<Option<Item>> {
    let bounds = match node {
        Node::Group(group) => group
            .layer_bounding_box()
            .map(|bounds| rect(bounds.to_rect()).transformed(to_frame * transform(group.transform()))),
        _ => node.stroke_bounding_box().map(|bounds| rect(bounds).transformed(to_frame)),
    };
    let Some(area) = bounds.and_then(|bounds| bounds.overlap(window)) else { return Ok(None) };
    let square_mm = area.width.0 * area.height.0;
    let mut per_mm = lit_resolution(node, to_frame)
        .unwrap_or(Mm(1.0).to_inches() * DPI)
        .min((MOST_PIXELS / square_mm).sqrt());
    while steps_a_pixel(node, Transform::scale(per_mm) * to_frame) * square_mm * per_mm * per_mm > MOST_STEPS
    {
        per_mm *= 0.9;
        if per_mm < Mm(1.0).to_inches() * LEAST_DPI {
            let hint = "lessen its radius or its detail, or make the object a picture";
            return Err(Diagnostic::new("a filter in this drawing would take too long to paint").hint(hint));
        }
    }
    Ok(paint(node, to_frame, area, per_mm, file))
}

/// The pixels to the millimetre that the first filter with lighting in `node` was written for.
fn lit_resolution(node: &Node, to_frame: Transform) -> Option<f64> {
    let Node::Group(group) = node else { return None };
    let to_frame = to_frame * transform(group.transform());
    match group.filters().iter().find_map(|filter| lighting::resolution(filter)) {
        Some(pixels_a_unit) => Some(pixels_a_unit / mean_scale(to_frame)),
        None => group.children().iter().find_map(|child| lit_resolution(child, to_frame)),
    }
}

/// The work for each pixel of those filters in `node` whose work has no bound.
fn steps_a_pixel(node: &Node, to_pixels: Transform) -> f64 {
    let Node::Group(group) = node else { return 0.0 };
    let to_pixels = to_pixels * transform(group.transform());
    let span = |radius: f32| 2.0 * f64::from(radius) * mean_scale(to_pixels) + 1.0;
    let primitives = group.filters().iter().flat_map(|filter| filter.primitives());
    let own = primitives.map(|primitive| match primitive.kind() {
        Kind::Morphology(shape) => span(shape.radius_x().get()) * span(shape.radius_y().get()),
        Kind::ConvolveMatrix(kernel) => kernel.matrix().data().len() as f64,
        Kind::Turbulence(noise) => 10.0 * f64::from(noise.num_octaves()),
        _ => 0.0,
    });
    own.sum::<f64>()
        + group.children().iter().map(|child| steps_a_pixel(child, to_pixels)).fold(0.0, f64::max)
}

fn paint(node: &Node, to_frame: Transform, area: Rect, per_mm: f64, file: &Path) -> Option<Item> {
    let [columns, rows] = [area.width, area.height].map(|side| (side.0 * per_mm).ceil().min(30_000.0) as u32);
    let mut pixmap = Pixmap::new(columns, rows)?;
    let to_pixels =
        Transform::scale_non_uniform(f64::from(columns) / area.width.0, f64::from(rows) / area.height.0)
            * area.top_left().translation().inverse();
    let [a, b, c, d, e, f] = (to_pixels * to_frame).as_coeffs().map(|factor| factor as f32);
    // resvg moves the node's corner to the origin, which is undone here.
    let corner = node.abs_layer_bounding_box()?;
    let placing = tiny_skia::Transform::from_row(a, b, c, d, e, f).pre_translate(corner.x(), corner.y());
    resvg::render_node(node, placing, &mut pixmap.as_mut())?;
    let pixels = image::RgbaImage::from_raw(columns, rows, pixmap.take_demultiplied())?;
    Some(Item::Picture(Picture { image: Image::painted(file, pixels).into(), rect: area, backdrop: None }))
}

pub fn proxy_contents(image: &Image) -> Result<ImageKind> {
    Ok(match image.embeddable_file()? {
        ImageFile::Jpeg { bytes, .. } => ImageKind::JPEG(bytes),
        ImageFile::Png(bytes) => ImageKind::PNG(bytes),
    })
}

/// A drawing of the size of `art` that shows `contents`, and that carries `index` for [`proxy_index`].
pub fn proxy(index: usize, art: &Art, contents: Option<ImageKind>) -> Option<ImageKind> {
    let page = art.size().scaled(1.0 / PIXEL.0);
    let from_unit = match art {
        Art::Picture(image) => image.placement(page.rect()),
        Art::Drawing(_) | Art::Clipping(_) => Transform::scale_non_uniform(page.width.0, page.height.0),
    };
    let text = format!(
        r#"<svg xmlns="{}" width="{}" height="{}"><rect id="{index}" width="1" height="1" fill-opacity="0"/>
        <image href="art" width="1" height="1" preserveAspectRatio="none" transform="matrix({})"/></svg>"#,
        xml::NAMESPACE,
        page.width.0,
        page.height.0,
        from_unit.as_coeffs().map(|factor| factor.to_string()).join(" "),
    );
    let image_href_resolver = ImageHrefResolver {
        resolve_data: Box::new(|_, _, _| None),
        resolve_string: Box::new(|_, _| contents.clone()),
    };
    Tree::from_str(&text, &Options { image_href_resolver, ..Options::default() }).ok().map(ImageKind::SVG)
}

pub fn proxy_index(proxy: &ImageKind) -> Option<usize> {
    let ImageKind::SVG(tree) = proxy else { return None };
    tree.root().children().first()?.id().parse().ok()
}
