//! Tests that pictures of each kind are read, shown upright and embedded once.

use std::io::Cursor;
use std::sync::Arc;

use ::png::{BitDepth, ColorType};
use image::metadata::Orientation;
use image::{DynamicImage, ImageFormat};
use proptest::prelude::*;

use super::*;
use crate::frame::{Image, ImageFile, Item, Picture};
use crate::world::Disk;

pub fn load(file: &[u8]) -> Result<Image> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("art.gif");
    std::fs::write(&path, file).unwrap();
    Image::load(&Disk::default(), &path)
}

/// A red page with the picture over all of it.
pub fn page_with(file: &[u8]) -> Frame {
    let mut page = Frame::new(PAGE);
    page.fill(page.rect().path(), RED);
    let picture = Picture { image: Arc::new(load(file).unwrap()), rect: page.rect(), backdrop: Some(RED) };
    page.items.push(Item::Picture(picture));
    page
}

/// The colours of a picture's quarters, clockwise from the top left.
const QUARTERS: [[u8; 3]; 4] = [[255, 0, 0], [0, 255, 0], [0, 0, 255], [255, 255, 0]];

fn quartered() -> DynamicImage {
    let quarter = |x, y| match (x < 32, y < 16) {
        (true, true) => 0,
        (false, true) => 1,
        (false, false) => 2,
        (true, false) => 3,
    };
    image::RgbImage::from_fn(64, 32, |x, y| image::Rgb(QUARTERS[quarter(x, y)])).into()
}

pub fn encoded(pixels: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    pixels.write_to(&mut file, format).unwrap();
    file.into_inner()
}

#[track_caller]
fn assert_shows(file: &[u8], quarters: [[u8; 3]; 4]) {
    let page = page_with(file);
    for rgb in [rasterize(&page, [200, 200]).unwrap(), rendered(&pdf(&document([page])).unwrap())] {
        let seen =
            [(20, 20), (180, 20), (180, 180), (20, 180)].map(|(x, y)| rgb.as_chunks::<3>().0[y * 200 + x]);
        let is_near =
            seen.as_flattened().iter().zip(quarters.as_flattened()).all(|(a, b)| a.abs_diff(*b) < 8);
        assert!(is_near, "{seen:?} is not {quarters:?}");
    }
}

#[test]
fn a_photo_stands_upright_in_each_exif_orientation() {
    for exif in 1..=8 {
        // Only the two quarter turns are not their own inverses.
        let inverse = [0, 1, 2, 3, 4, 5, 8, 7, 6][usize::from(exif)];
        let mut stored = quartered();
        stored.apply_orientation(Orientation::from_exif(inverse).unwrap());
        let plain = encoded(&stored, ImageFormat::Jpeg);
        let tags =
            [&b"Exif\0\0MM\0\x2A\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0"[..], &[exif, 0, 0, 0, 0, 0, 0]]
                .concat();
        let file =
            [&plain[..2], &[0xFF, 0xE1, 0, tags.len() as u8 + 2], &tags, &plain[2..], b"a video"].concat();

        assert_eq!(load(&file).unwrap().dimensions(), (64, 32));
        assert_shows(&file, QUARTERS);
        let written = lopdf::Document::load_mem(&pdf(&document([page_with(&file)])).unwrap()).unwrap();
        assert_eq!(
            streams(&written, "Image")[0].content,
            plain,
            "the photo goes in as it is, less its metadata"
        );
    }
}

/// The left half has the first of two samples, and the right half the second.
fn halves(color: ColorType, depth: BitDepth, samples: [&[u8]; 2], palette_alpha: &[u8]) -> Vec<u8> {
    let row = samples.map(|sample| sample.repeat(8)).concat();
    let width = row.len() * 8 / color.samples() / depth as usize;
    let mut file = Vec::new();
    let mut encoder = ::png::Encoder::new(&mut file, width as u32, 4);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == ColorType::Indexed {
        encoder.set_palette(QUARTERS[1..3].concat());
    }
    if !palette_alpha.is_empty() {
        encoder.set_trns(palette_alpha);
    }
    encoder.write_header().unwrap().write_image_data(&row.repeat(4)).unwrap();
    file
}

#[test]
fn every_kind_of_png_shows_its_colours() {
    use BitDepth::{Eight, Four, One, Sixteen};
    let under = RED.rgb.0;
    let green = QUARTERS[1];
    let blue = QUARTERS[2];
    let grey = [128; 3];
    let kinds = [
        (halves(ColorType::Rgb, Eight, [&green, &blue], &[]), [green, blue]),
        (halves(ColorType::Rgb, Sixteen, [&[128; 6], &[0, 0, 0, 0, 255, 255]], &[]), [grey, blue]),
        (halves(ColorType::Rgba, Eight, [&[0, 255, 0, 0], &[0, 0, 255, 128]], &[]), [under, [100, 0, 128]]),
        (halves(ColorType::Grayscale, One, [&[0], &[255]], &[]), [[0; 3], [255; 3]]),
        (halves(ColorType::Grayscale, Sixteen, [&[128; 2], &[0; 2]], &[]), [grey, [0; 3]]),
        (halves(ColorType::GrayscaleAlpha, Eight, [&[128, 255], &[0, 0]], &[]), [grey, under]),
        (halves(ColorType::Indexed, Four, [&[0x00], &[0x11]], &[]), [green, blue]),
        (halves(ColorType::Indexed, Eight, [&[0], &[1]], &[0]), [under, blue]),
    ];
    for (file, [left, right]) in kinds {
        assert_shows(&file, [left, right, right, left]);
    }
}

#[test]
fn a_webp_shows_its_colours_and_becomes_a_png_for_those_that_cannot_read_it() {
    let file = encoded(&quartered(), ImageFormat::WebP);
    assert_shows(&file, QUARTERS);
    let Ok(ImageFile::Png(png)) = load(&file).unwrap().embeddable_file() else { panic!("it is no PNG") };
    assert_shows(&png, QUARTERS);
}

#[test]
fn a_picture_has_a_size_of_its_own_if_it_states_a_resolution_for_print() {
    let png = |per_metre| {
        let mut file = Vec::new();
        let mut encoder = ::png::Encoder::new(&mut file, 64, 32);
        let unit = ::png::Unit::Meter;
        encoder.set_pixel_dims(Some(::png::PixelDimensions { xppu: per_metre, yppu: per_metre, unit }));
        encoder.write_header().unwrap().write_image_data(&[0; 64 * 32]).unwrap();
        file
    };
    let plain = encoded(&quartered(), ImageFormat::Jpeg);
    let jfif = |dpi: u8| [&plain[..13], &[1, 0, dpi, 0, dpi], &plain[18..]].concat();
    // This EXIF says that the photo lies on its side, and gives 200 dpi as the fraction 400/2.
    let tags = b"Exif\0\0II\x2A\0\x08\0\0\0\x02\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\
                 \x1A\x01\x05\0\x01\0\0\0\x26\0\0\0\0\0\0\0\x90\x01\0\0\x02\0\0\0";
    let exif = [&plain[..2], &[0xFF, 0xE1, 0, tags.len() as u8 + 2], tags, &plain[2..]].concat();
    let dots = |dpi: f64, across: f64, down: f64| Size::new(Mm::inches(across / dpi), Mm::inches(down / dpi));
    let cases = [
        (png(11_811), Some(dots(300.0, 64.0, 32.0))),
        (png(5905), Some(dots(150.0, 64.0, 32.0))),
        (png(3780), None),
        (jfif(200), Some(dots(200.0, 64.0, 32.0))),
        (jfif(72), None),
        (exif, Some(dots(200.0, 32.0, 64.0))),
        (plain.clone(), None),
    ];
    for (file, size) in cases {
        assert_eq!(load(&file).unwrap().own_size(), size);
    }
}

#[test]
fn a_cmyk_jpeg_is_shown_in_rgb() {
    let segment = |marker: u8, body: &[u8]| [&[0xFF, marker, 0, body.len() as u8 + 2], body].concat();
    let one_code = |table: u8| segment(0xC4, &[&[table, 1][..], &[0; 16]].concat());
    // The picture is one block with no coefficients, which puts every ink at half.
    let file = [
        vec![0xFF, 0xD8],
        segment(0xEE, b"Adobe\0\x64\0\0\0\0\0"),
        segment(0xDB, &[&[0][..], &[1; 64]].concat()),
        segment(0xC0, &[8, 0, 8, 0, 8, 4, 1, 0x11, 0, 2, 0x11, 0, 3, 0x11, 0, 4, 0x11, 0]),
        one_code(0x00),
        one_code(0x10),
        segment(0xDA, &[4, 1, 0, 2, 0, 3, 0, 4, 0, 0, 63, 0]),
        vec![0, 0xFF, 0xD9],
    ];
    assert_shows(&file.concat(), [[77, 68, 64]; 4]);
}

#[test]
fn a_picture_is_embedded_once_however_often_it_is_shown() {
    let mut page = page_with(&encoded(&quartered(), ImageFormat::Jpeg));
    page.items.extend_from_within(..);
    let svg =
        String::from_utf8(exported(None, |batch| batch.svg("", &page, "", Layers::default())).0).unwrap();
    assert_eq!((svg.matches("data:image/jpeg").count(), svg.matches("href=\"#i0").count()), (1, 2));
    let pdf = lopdf::Document::load_mem(&pdf(&document([page.clone(), page])).unwrap()).unwrap();
    assert_eq!(streams(&pdf, "Image").len(), 1);
}

#[test]
fn a_file_that_is_no_usable_picture_is_refused_with_the_cause() {
    let [png, jpeg] = [ImageFormat::Png, ImageFormat::Jpeg].map(|format| encoded(&quartered(), format));
    let mut huge_png = png.clone();
    let mut huge_jpeg = jpeg.clone();
    huge_png[16..24].copy_from_slice(&[10_001_u32, 10_000].map(u32::to_be_bytes).concat());
    let size_at = jpeg.windows(2).position(|marker| marker == [0xFF, 0xC0]).unwrap() + 5;
    huge_jpeg[size_at..size_at + 4].fill(0x80);
    let cases: [(&[u8], &str); 7] = [
        (b"", "not a PNG, JPEG, WebP or TIFF"),
        (b"<svg/>", "markup, not a PNG"),
        (b"GIF89a", "a GIF picture"),
        (&png[..png.len() - 30], "PNG picture is damaged"),
        (&jpeg[..100], "JPEG picture is damaged"),
        (&huge_png, "10001 × 10000 pixels, over the limit of 100 megapixels"),
        (&huge_jpeg, "over the limit of 100 megapixels"),
    ];
    for (file, cause) in cases {
        let error = load(file).unwrap_err();
        assert!(error.message.contains(cause) && error.file.is_some() && error.hint.is_some(), "{error}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: prop::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn a_damaged_picture_is_drawn_or_named(is_png: bool, at: prop::sample::Index, byte: u8) {
        let mut file = encoded(&quartered(), if is_png { ImageFormat::Png } else { ImageFormat::Jpeg });
        *at.get_mut(&mut file) = byte;
        match load(&file).and_then(|image| image.premultiplied((8, 8))) {
            Ok(pixels) => prop_assert!(pixels.width() <= 8),
            Err(error) => prop_assert!(error.file.is_some()),
        }
    }
}
