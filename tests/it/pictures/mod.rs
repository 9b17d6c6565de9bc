//! Tests users' pictures: their colours, their file formats, and how large they make a build.

mod colours;
mod faces;
mod files;
mod little_cms;
mod making;
mod press;
mod sizes;

use std::path::Path;

use base64::Engine as _;
use resvg::{tiny_skia, usvg};

use crate::support::pdf::Picture;
use crate::support::{Run, Sandbox, assert_says};

/// Five pixels to the millimetre.
const DPI: f64 = 127.0;
const EVERY_FORMAT: &str = "--format pdf,svg,png --dpi 127";
/// The vendor file of a shop that takes an RGB PDF, whose pages are cards and nothing else.
const PLAIN_SHOP: &str = "format = 1\nname = 'Plain'\n[cards]\nas = 'pdf'\nfirst = 'front'\n";
/// The side of the card that a picture fills, in millimetres.
const SIDE: f64 = 40.0;

fn case(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/pictures/cases").join(name)).unwrap()
}

/// A sandbox that holds these files of `cases/`.
fn with_cases(names: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    for name in names {
        sandbox.write(name, case(name));
    }
    sandbox
}

/// A sandbox with the files in its folder `cards`, and two vendor files: `rgb.toml` and `press.toml`.
fn with_cards(files: &[(&str, Vec<u8>)]) -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, file) in files {
        sandbox.write(&format!("cards/{name}"), file);
    }
    sandbox.write("rgb.toml", PLAIN_SHOP);
    let press = "[press]\ncondition = 'FOGRA39'\ndescription = 'Coated'\nink_limit = 400";
    sandbox.write("press.toml", format!("{PLAIN_SHOP}{press}"));
    sandbox
}

fn build_cards(sandbox: &Sandbox, args: &str) -> Run {
    sandbox.run(&format!("build cards --kit cards --card-size {SIDE} {args}"))
}

/// One page of a piece, rendered from its PDF, its SVG and its PNG, in that order.
fn in_every_format(sandbox: &Sandbox, piece: &str, page: usize) -> [Picture; 3] {
    let png = Picture::open(sandbox.path(&format!("output/png/{piece}-{page:02}.png")), DPI);
    let options = usvg::Options { resources_dir: Some(sandbox.path("output/svg")), ..Default::default() };
    let svg = sandbox.read(&format!("output/svg/{piece}-{page:02}.svg"));
    let svg = usvg::Tree::from_data(&svg, &options).unwrap();
    let width = png.pixels.width();
    let height = png.pixels.height();
    let mut pixmap = tiny_skia::Pixmap::new(width, height).unwrap();
    let scale = width as f32 / svg.size().width();
    resvg::render(&svg, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    let rgba = image::RgbaImage::from_raw(width, height, pixmap.take_demultiplied()).unwrap();
    let svg = Picture { pixels: image::DynamicImage::from(rgba).into_rgb8().into(), dpi: DPI };
    [sandbox.pdf(&format!("{piece}.pdf")).render(page, DPI), svg, png]
}

/// The files that an SVG or a web page embeds as `data:` URLs.
fn data_urls(text: &str) -> Vec<Vec<u8>> {
    let urls = text.split(";base64,").skip(1).map(|rest| rest.split(['"', ')']).next().unwrap());
    urls.map(|url| base64::engine::general_purpose::STANDARD.decode(url).unwrap()).collect()
}

/// The pixels of each CMYK picture in a PDF.
fn inks(sandbox: &Sandbox, piece: &str) -> Vec<image::RgbaImage> {
    let pdf = sandbox.pdf(&format!("{piece}.pdf")).objects;
    let streams = pdf.objects.values().filter_map(|object| object.as_stream().ok());
    let pictures = streams.filter(|it| it.dict.get(b"ColorSpace").is_ok_and(|it| *it == "DeviceCMYK".into()));
    let pixels = |stream: &lopdf::Stream| {
        let side = |key: &[u8]| stream.dict.get(key).unwrap().as_i64().unwrap() as u32;
        image::RgbaImage::from_raw(side(b"Width"), side(b"Height"), stream.get_plain_content().unwrap())
            .unwrap()
    };
    pictures.map(pixels).collect()
}

/// The four inks in percent, at fractions of the picture's width and height.
fn inks_at(picture: &image::RgbaImage, x: f64, y: f64) -> [u8; 4] {
    let pixel =
        picture.get_pixel((f64::from(picture.width()) * x) as u32, (f64::from(picture.height()) * y) as u32);
    pixel.0.map(|level| (f64::from(level) / 2.55).round() as u8)
}

#[track_caller]
fn assert_near<const N: usize>(found: [u8; N], wanted: [u8; N]) {
    assert!(found.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 3), "{found:?} is not {wanted:?}");
}
