//! Has resvg rasterise what a frame cannot express, such as filters.
//!
//! usvg is never given a drawing's pictures themselves. It gets a proxy for each, which leads back to the
//! picture, and which holds pixels only if resvg may have to paint them.

use std::path::Path;

use resvg::tiny_skia::{self, Pixmap};
use resvg::usvg::{ImageHrefResolver, ImageKind, Node, Options, Tree};

use super::paths::{rect, transform};
use super::{Art, PIXEL, xml};
use crate::diagnostic::Result;
use crate::frame::{Image, ImageFile, Item, Picture};
use crate::geometry::{Mm, Rect, Transform};

const DPI: f64 = 400.0;
const MOST_PIXELS: f64 = 24e6;

/// Makes a picture of the part of `node` within `window`. `to_frame` starts from its parent's coordinates.
pub fn rasterise(node: &Node, to_frame: Transform, window: Rect, file: &Path) -> Option<Item> {
    let bounds = match node {
        Node::Group(group) => {
            rect(group.layer_bounding_box()?.to_rect()).transformed(to_frame * transform(group.transform()))
        }
        _ => rect(node.stroke_bounding_box()?).transformed(to_frame),
    };
    let area = bounds.overlap(window)?;
    let per_mm = (Mm(1.0).to_inches() * DPI).min((MOST_PIXELS / area.width.0 / area.height.0).sqrt());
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
        Art::Drawing(_) => Transform::scale_non_uniform(page.width.0, page.height.0),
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
