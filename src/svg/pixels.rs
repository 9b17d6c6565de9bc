//! What resvg paints because frames cannot hold it, and the pictures that it needs for that.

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

/// `node` as a picture. `outer` leads from its parent's coordinates to the frame's.
pub fn painted(node: &Node, outer: Transform, window: Rect, file: &Path) -> Option<Item> {
    let bounds = match node {
        Node::Group(group) => {
            rect(group.layer_bounding_box()?.to_rect()).transformed(outer * transform(group.transform()))
        }
        _ => rect(node.stroke_bounding_box()?).transformed(outer),
    };
    let area = bounds.overlap(window)?;
    let per_mm = (Mm(1.0).to_inches() * DPI).min((MOST_PIXELS / area.width.0 / area.height.0).sqrt());
    let [columns, rows] = [area.width, area.height].map(|side| (side.0 * per_mm).ceil().min(30_000.0) as u32);
    let mut pixmap = Pixmap::new(columns, rows)?;
    let to_pixels =
        Transform::scale_non_uniform(f64::from(columns) / area.width.0, f64::from(rows) / area.height.0)
            * area.top_left().translation().inverse();
    let [a, b, c, d, e, f] = (to_pixels * outer).as_coeffs().map(|factor| factor as f32);
    // resvg moves the node's corner to the origin, which is undone here.
    let corner = node.abs_layer_bounding_box()?;
    let placing = tiny_skia::Transform::from_row(a, b, c, d, e, f).pre_translate(corner.x(), corner.y());
    resvg::render_node(node, placing, &mut pixmap.as_mut())?;
    let pixels = image::RgbaImage::from_raw(columns, rows, pixmap.take_demultiplied())?;
    Some(Item::Picture(Picture { image: Image::painted(file, pixels).into(), rect: area, backdrop: None }))
}

pub fn of_picture(image: &Image) -> Result<ImageKind> {
    Ok(match image.embeddable_file()? {
        ImageFile::Jpeg { bytes, .. } => ImageKind::JPEG(bytes),
        ImageFile::Png(bytes) => ImageKind::PNG(bytes),
    })
}

/// A drawing of the size of `art`, which shows `contents` and by which [`number_of`] finds the art again.
pub fn stand_in(number: usize, art: &Art, contents: Option<ImageKind>) -> Option<ImageKind> {
    let page = art.size().scaled(1.0 / PIXEL.0);
    let from_unit = match art {
        Art::Picture(image) => image.placement(page.rect()),
        Art::Drawing(_) => Transform::scale_non_uniform(page.width.0, page.height.0),
    };
    let text = format!(
        r#"<svg xmlns="{}" width="{}" height="{}"><rect id="{number}" width="1" height="1" fill-opacity="0"/>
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

pub fn number_of(stand_in: &ImageKind) -> Option<usize> {
    let ImageKind::SVG(tree) = stand_in else { return None };
    tree.root().children().first()?.id().parse().ok()
}
