//! Makes the README's picture from a real build: the field joined from its tiles, with cards cut
//! from their sheets. `--check` fails if the committed picture shows anything else.

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

use image::codecs::jpeg::JpegEncoder;
use image::{Rgb, RgbImage, imageops};
use kurbo::{Affine, Point, Rect, Vec2};
use serde_json::Value;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const PICTURE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/kit.jpg");
const DPI: u32 = 150;
const PIXELS_A_MM: f64 = DPI as f64 / 25.4;
/// The scene is drawn this many times too large, and shrunk.
const OVERSAMPLING: u32 = 2;
const SIZE: (u32, u32) = (1600, 860);
/// Cards are cut just inside their dashed lines.
const CUT_INSET_MM: f64 = 0.4;
const TABLE: Rgb<u8> = Rgb([214, 208, 197]);

fn main() -> Result<ExitCode> {
    let folder = tempfile::tempdir()?;
    let args = format!("trikit build cards field booklet --quiet --format pdf,png --dpi {DPI} --out");
    if trikit::run(args.split(' ').map(Path::new).chain([folder.path()])) != ExitCode::SUCCESS {
        return Ok(ExitCode::FAILURE);
    }
    let mut jpeg = Vec::new();
    JpegEncoder::new_with_quality(&mut jpeg, 88).encode_image(&scene(folder.path())?)?;
    if std::env::args().nth(1).as_deref() != Some("--check") {
        std::fs::write(PICTURE, jpeg)?;
        return Ok(ExitCode::SUCCESS);
    }
    // Processors may round differently, so pictures are compared by eye, as it were.
    let (fresh, committed) = (image::load_from_memory(&jpeg)?.into_rgb8(), image::open(PICTURE)?.into_rgb8());
    let alike = fresh.iter().zip(committed.iter()).all(|(a, b)| a.abs_diff(*b) < 32);
    if alike && fresh.dimensions() == committed.dimensions() {
        return Ok(ExitCode::SUCCESS);
    }
    eprintln!("docs/kit.jpg is stale: run `cargo run --example picture`");
    Ok(ExitCode::FAILURE)
}

fn scene(folder: &Path) -> Result<RgbImage> {
    let manifest: Value = serde_json::from_slice(&std::fs::read(folder.join("manifest.json"))?)?;
    let mut canvas = RgbImage::from_pixel(SIZE.0 * OVERSAMPLING, SIZE.1 * OVERSAMPLING, TABLE);
    // Positions are millimetres on the field.
    let table = Affine::scale(2.08 * f64::from(OVERSAMPLING)) * Affine::translate((22.0, 22.7));
    let at = |x: f64, y: f64, degrees: f64| {
        table * Affine::translate((x, y)) * Affine::rotate(degrees.to_radians())
    };

    let tiles = cut_out(folder, &manifest, "field", 0.0)?;
    let whole = tiles.iter().fold(Rect::ZERO, |all, (item, _)| all.union(rect(&item["source_mm"])));
    let mut field = RgbImage::new((whole.x1 * PIXELS_A_MM) as u32, (whole.y1 * PIXELS_A_MM) as u32);
    for (item, tile) in tiles {
        let source = rect(&item["source_mm"]).scale_from_origin(PIXELS_A_MM);
        let tile =
            imageops::resize(&tile, source.width() as u32 + 1, source.height() as u32 + 1, imageops::Nearest);
        imageops::replace(&mut field, &tile, source.x0 as i64, source.y0 as i64);
    }
    lay(&mut canvas, &field, at(whole.center().x, whole.center().y, 0.0));

    let cards = cut_out(folder, &manifest, "cards", CUT_INSET_MM)?;
    let card = |face: &str, deck: u8, value: u8, suit: &str| {
        let is_it = |item: &Value| {
            item["face"] == face && item["deck"] == deck && item["value"] == value && item["suit"] == suit
        };
        cards.iter().find(|(item, _)| is_it(item)).map(|(_, picture)| picture).ok_or("no such card")
    };
    // A game of Raid a few turns in: deck 1 was dealt into the zone, and the others round it.
    let cell = manifest["files"][0]["settings"]["field"]["cell"].as_f64().ok_or("no cell size")?;
    let middle = |index: usize| (whole.x1 - 9.0 * cell) / 2.0 + cell * (index as f64 + 0.5);
    let fronts: Vec<_> = cards.iter().filter(|(item, _)| item["face"] == "front").collect();
    for index in (0..fronts.len()).filter(|index| !TAKEN.contains(index)) {
        let (column, row) = (8 - index / 6, index % 6);
        let shuffled = if index < 18 { index * 7 % 18 } else { 18 + index * 13 % 36 };
        let askew = (index * 37 % 11) as f64 - 5.0;
        lay(&mut canvas, &fronts[shuffled].1, at(middle(column), middle(row), askew * 0.5));
    }

    let cover = image::open(folder.join("png/booklet-01.png"))?.into_rgb8();
    lay(&mut canvas, &cover, at(649.0, 108.0, 4.0));
    for (deck, value, suit) in [(1, 1, "red"), (2, 5, "green"), (3, 6, "yellow")] {
        let (step, near) = (f64::from(deck) - 2.0, Affine::scale(1.24));
        lay(
            &mut canvas,
            card("back", deck, value, suit)?,
            at(649.0 + 61.5 * step, 264.0 + 5.0 * step.abs(), 5.0 * step) * near,
        );
        lay(
            &mut canvas,
            card("front", deck, value, suit)?,
            at(649.0 + 61.5 * step, 333.0 + 5.0 * step.abs(), 5.0 * step) * near,
        );
    }
    Ok(imageops::thumbnail(&canvas, SIZE.0, SIZE.1))
}

/// The cells whose cards have been taken, counted down the columns from the right.
const TAKEN: [usize; 14] = [1, 4, 8, 9, 12, 15, 17, 20, 25, 28, 33, 38, 46, 49];

fn rect(numbers: &Value) -> Rect {
    let number = |index: usize| numbers[index].as_f64().unwrap_or_default();
    Rect::from_origin_size((number(0), number(1)), (number(2), number(3)))
}

/// Each item of a piece, cut from its page and turned upright.
fn cut_out(folder: &Path, manifest: &Value, piece: &str, inset: f64) -> Result<Vec<(Value, RgbImage)>> {
    let list = |value: &Value| value.as_array().cloned().unwrap_or_default();
    let file =
        list(&manifest["files"]).into_iter().find(|file| file["piece"] == piece).ok_or("no such piece")?;
    let mut items = Vec::new();
    for (index, page) in list(&file["pages"]).iter().enumerate() {
        let sheet = image::open(folder.join(format!("png/{piece}-{:02}.png", index + 1)))?.into_rgb8();
        for item in list(&page["items"]) {
            let cut = rect(&item["box_mm"]).inset(-inset).scale_from_origin(PIXELS_A_MM).trunc();
            let mut part = imageops::crop_imm(
                &sheet,
                cut.x0 as u32,
                cut.y0 as u32,
                cut.width() as u32,
                cut.height() as u32,
            )
            .to_image();
            for _ in 0..item["rotation"].as_u64().unwrap_or_default() / 90 {
                part = imageops::rotate270(&part);
            }
            items.push((item, part));
        }
    }
    Ok(items)
}

/// Lays a piece on the canvas over a soft shadow. `place` maps millimetres from its centre.
fn lay(canvas: &mut RgbImage, piece: &RgbImage, place: Affine) {
    const SHADOW_MM: f64 = 2.6;
    let half = Vec2::new(f64::from(piece.width()), f64::from(piece.height())) / PIXELS_A_MM / 2.0;
    let outline = Rect::new(-half.x, -half.y, half.x, half.y);
    let outside = |point: Point| (point.x.abs() - half.x).max(0.0).hypot((point.y.abs() - half.y).max(0.0));
    let whole = Rect::new(0.0, 0.0, f64::from(canvas.width()), f64::from(canvas.height()));
    let (area, inverse) =
        (place.transform_rect_bbox(outline.inset(2.0 * SHADOW_MM)).intersect(whole), place.inverse());
    for y in area.y0 as u32..area.y1 as u32 {
        for x in area.x0 as u32..area.x1 as u32 {
            let pixel = Point::new(f64::from(x), f64::from(y));
            let on_piece = (inverse * pixel + half).to_vec2() * PIXELS_A_MM;
            let color = imageops::interpolate_bilinear(piece, on_piece.x as f32, on_piece.y as f32);
            let shade =
                0.34 * (1.0 - outside(inverse * (pixel - Vec2::new(1.5, 3.0))) / SHADOW_MM).max(0.0).powi(2);
            let beneath = canvas.get_pixel_mut(x, y);
            *beneath = color.unwrap_or(Rgb(beneath.0.map(|level| (f64::from(level) * (1.0 - shade)) as u8)));
        }
    }
}
