//! The finished table: the written tiles, cut on their lines and joined.

use image::{RgbImage, imageops};
use kurbo::{Affine, Point, Rect, Size};
use serde_json::Value;

use super::Sandbox;
use super::pdf::{Pdf, Picture};

/// How far the levels of one thin black line differ as it falls on other pixels.
const BLUR: u8 = 51;
/// The level of a pixel that a cut parts. Ink is darker still.
const PARTED: u8 = 1;

pub struct Table {
    pub pdf: Pdf,
    /// One for each page.
    pub tiles: Vec<Tile>,
    pub cell: f64,
    pub size: Size,
}

pub struct Tile {
    pub on_page: Rect,
    /// Its part of the field.
    pub source: Rect,
    pub rotation: i64,
}

impl Tile {
    pub fn onto_field(&self) -> Affine {
        Affine::translate(-self.on_page.center().to_vec2())
            .then_rotate(-(self.rotation as f64).to_radians())
            .then_translate(self.source.center().to_vec2())
    }
}

impl Table {
    pub fn of(sandbox: &Sandbox) -> Self {
        let manifest = sandbox.json("output/manifest.json");
        let file = manifest["files"].as_array().unwrap().iter().find(|it| it["path"] == "field.pdf").unwrap();
        let rect = |numbers: &Value| {
            let [x, y, width, height]: [f64; 4] = serde_json::from_value(numbers.clone()).unwrap();
            Rect::from_origin_size((x, y), (width, height))
        };
        let tile = |page: &Value| {
            let item = &page["items"][0];
            let rotation = item["rotation"].as_i64().unwrap();
            Tile { on_page: rect(&item["box_mm"]), source: rect(&item["source_mm"]), rotation }
        };
        let tiles: Vec<Tile> = file["pages"].as_array().unwrap().iter().map(tile).collect();
        Self {
            pdf: Pdf::open(sandbox.path("output/field.pdf")),
            size: tiles.iter().fold(Rect::ZERO, |all, tile| all.union(tile.source)).size(),
            cell: file["settings"]["field"]["cell"].as_f64().unwrap(),
            tiles,
        }
    }

    /// Each tile shows `gape` millimetres of its glue strips.
    pub fn joined(&self, dpi: f64, gape: f64) -> Picture {
        let scale = dpi / 25.4;
        let size = (self.size * scale).ceil();
        let mut field = RgbImage::from_pixel(size.width as u32, size.height as u32, [PARTED; 3].into());
        for (index, tile) in self.tiles.iter().enumerate().rev() {
            let Rect { x0, y0, x1, y1 } = tile.source;
            let shown = Rect::new(x0, y0, x1 + gape, y1 + gape).intersect(self.size.to_rect());
            let cut = tile.onto_field().inverse().transform_rect_bbox(shown).scale_from_origin(scale).trunc();
            let page = self.pdf.render(index + 1, dpi);
            let pixels =
                page.pixels.crop_imm(cut.x0 as u32, cut.y0 as u32, cut.width() as u32, cut.height() as u32);
            let upright = Picture { pixels, dpi }.turned(-tile.rotation).pixels.into_rgb8();
            let place = tile.onto_field().transform_rect_bbox(cut.scale_from_origin(1.0 / scale));
            let Point { x, y } = (place.origin().to_vec2() * scale).round().to_point();
            imageops::replace(&mut field, &upright, x as i64, y as i64);
        }
        Picture { pixels: field.into(), dpi }
    }
}

impl Picture {
    /// How many pixels, parted ones aside, are plainly lighter or darker than any near their place in `other`.
    pub fn pixels_unlike(&self, other: &Self) -> usize {
        let [ours, theirs] = [self, other].map(|picture| picture.pixels.to_luma8());
        let width = ours.width() as usize;
        let height = ours.height() as usize;
        assert_eq!(ours.dimensions(), theirs.dimensions());
        let ours = ours.into_raw();
        let theirs = theirs.into_raw();
        let is_unlike = |index: &usize| {
            let x = index % width;
            let y = index / width;
            let level = ours[*index];
            let around = |at: usize, end: usize| at.saturating_sub(2)..(at + 3).min(end);
            let near = || {
                around(y, height)
                    .flat_map(|y| &theirs[y * width..][around(x, width)])
                    .filter(|it| **it != PARTED)
            };
            near().all(|near| *near > level.saturating_add(BLUR))
                || near().all(|near| near.saturating_add(BLUR) < level)
        };
        let differs = |index: &usize| ours[*index] != PARTED && ours[*index].abs_diff(theirs[*index]) > BLUR;
        (0..ours.len()).filter(differs).filter(is_unlike).count()
    }
}
