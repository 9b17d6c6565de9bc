//! Assembles the field as it would lie on a table: cuts the tiles out of `field.pdf`, and joins them.

use hayro::hayro_interpret::{InterpreterSettings, TransformExt};
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::vello_cpu::{Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit};
use hayro::{RenderCache, RenderSettings};
use image::{DynamicImage, RgbImage, RgbaImage, imageops};
use kurbo::{Affine, Rect, Size};
use serde_json::Value;

use super::Sandbox;
use super::pdf::{Pdf, Picture};

/// Grey levels that differ by no more than this are put down to antialiasing.
const BLUR: u8 = 44;
/// This grey level marks a pixel that a cut runs through, and that no tile fills. Black ink is 0.
const ON_A_CUT: u8 = 1;
const MM_PER_INCH: f64 = 25.4;

pub struct Table {
    pub pdf: Pdf,
    /// The same file, opened to render parts of its pages.
    drawn: hayro::hayro_syntax::Pdf,
    /// The tile on each page.
    pub tiles: Vec<Tile>,
    /// The side of a cell. Like all lengths here, it is in millimetres.
    pub cell: f64,
    /// The size of the whole field.
    pub size: Size,
}

pub struct Tile {
    pub on_page: Rect,
    /// The part of the field that the tile shows.
    pub source: Rect,
    /// How the tile is turned on its page, in degrees clockwise.
    pub rotation: i64,
}

impl Tile {
    /// Reads the tile from its page's entry in the manifest.
    pub fn of_page(page: &Value) -> Self {
        let item = &page["items"][0];
        Self {
            on_page: rect(&item["box_mm"]),
            source: rect(&item["source_mm"]),
            rotation: item["rotation"].as_i64().unwrap(),
        }
    }

    /// Maps the tile's page onto the field.
    pub fn onto_field(&self) -> Affine {
        Affine::translate(-self.on_page.center().to_vec2())
            .then_rotate(-(self.rotation as f64).to_radians())
            .then_translate(self.source.center().to_vec2())
    }
}

fn rect(numbers: &Value) -> Rect {
    let [x, y, width, height]: [f64; 4] = serde_json::from_value(numbers.clone()).unwrap();
    Rect::from_origin_size((x, y), (width, height))
}

impl Table {
    pub fn of(sandbox: &Sandbox) -> Self {
        let manifest = sandbox.json("output/manifest.json");
        let file = manifest["files"].as_array().unwrap().iter().find(|it| it["path"] == "field.pdf").unwrap();
        let tiles: Vec<Tile> = file["pages"].as_array().unwrap().iter().map(Tile::of_page).collect();
        Self {
            pdf: sandbox.pdf("field.pdf"),
            drawn: hayro::hayro_syntax::Pdf::new(sandbox.read("output/field.pdf")).unwrap(),
            size: tiles.iter().fold(Rect::ZERO, |all, tile| all.union(tile.source)).size(),
            cell: file["settings"]["field"]["cell"].as_f64().unwrap(),
            tiles,
        }
    }

    /// A picture of the joined tiles, in which each leaves `gape` millimetres of its glue strips uncovered.
    ///
    /// Each tile is rendered straight onto the field's own grid of pixels. A tile that was cut from a
    /// picture of its page would land up to half a pixel off, and its thin lines would change their shade.
    pub fn joined(&self, dpi: f64, gape: f64) -> Picture {
        let pixels_per_mm = dpi / MM_PER_INCH;
        let size = (self.size * pixels_per_mm).ceil();
        let mut field = RgbImage::from_pixel(size.width as u32, size.height as u32, [ON_A_CUT; 3].into());
        // Earlier tiles go on top, so that their glue strips show.
        for (index, tile) in self.tiles.iter().enumerate().rev() {
            let Rect { x0, y0, x1, y1 } = tile.source;
            let shown = Rect::new(x0, y0, x1 + gape, y1 + gape).intersect(self.size.to_rect());
            let whole_pixels = shown.scale_from_origin(pixels_per_mm).trunc();
            let onto_pixels =
                tile.onto_field().then_scale(pixels_per_mm).then_translate(-whole_pixels.origin().to_vec2());
            let pixels = self.render(index, onto_pixels, whole_pixels.size());
            imageops::replace(&mut field, &pixels, whole_pixels.x0 as i64, whole_pixels.y0 as i64);
        }
        Picture { pixels: field.into(), dpi }
    }

    /// Renders a picture of `size` pixels. `onto_pixels` maps the millimetres of the page at `index` onto it.
    fn render(&self, index: usize, onto_pixels: Affine, size: Size) -> RgbImage {
        let page = &self.drawn.pages()[index];
        let in_mm = page.initial_transform(true).to_kurbo().then_scale(MM_PER_INCH / 72.0);
        let mut context = RenderContext::new(size.width as u16, size.height as u16);
        hayro::render_into(
            page,
            &RenderCache::new(),
            &InterpreterSettings::default(),
            &RenderSettings { hinting: false, glyph_caching: false, ..Default::default() },
            &mut context,
            onto_pixels * in_mm,
        );
        context.flush();
        let mut pixmap = Pixmap::new(context.width(), context.height());
        let on_white = RasterizerSettings { target_init: TargetInit::Clear(WHITE), ..Default::default() };
        context.render_with(&mut pixmap, &mut Resources::default(), on_white);
        let rgba =
            RgbaImage::from_raw(size.width as u32, size.height as u32, pixmap.data_as_u8_slice().to_vec());
        DynamicImage::from(rgba.unwrap()).into_rgb8()
    }
}

impl Picture {
    /// Counts the pixels that are plainly lighter or darker than in `other`. Pixels on a cut are left out.
    pub fn pixels_unlike(&self, other: &Self) -> usize {
        let ours = self.pixels.to_luma8();
        let theirs = other.pixels.to_luma8();
        assert_eq!(ours.dimensions(), theirs.dimensions());
        let compared = ours.iter().zip(theirs.iter()).filter(|(level, _)| **level != ON_A_CUT);
        compared.filter(|(level, other_level)| level.abs_diff(**other_level) > BLUR).count()
    }
}
