//! Tests how pictures' metadata is read, also when it is damaged at random.

use std::io::Cursor;

use image::ImageFormat::{Jpeg, Png, Tiff, WebP};
use image::codecs::{jpeg::JpegEncoder, png::PngEncoder, tiff::TiffEncoder, webp::WebPEncoder};
use image::{ExtendedColorType, ImageEncoder};
use moxcms::ColorProfile;
use proptest::prelude::*;
use proptest::sample::Index;

use super::exif::Exif;
use super::metadata::{strip_jpeg, strip_png};
use super::*;

/// The EXIF of a camera that is set to Adobe RGB and 300 dpi.
const EXIF: &[u8] =
    b"MM\0\x2A\0\0\0\x08\0\x02\x01\x1A\0\x05\0\0\0\x01\0\0\0\x26\x87\x69\0\x04\0\0\0\x01\0\0\0\x2E\0\0\0\0\
                      \0\0\x01\x2C\0\0\0\x01\
                      \0\x01\xA0\x05\0\x04\0\0\0\x01\0\0\0\x40\0\0\0\0\
                      \0\x01\0\x01\0\x02\0\0\0\x04R03\0\0\0\0\0";
const GREEN: [u8; 3] = [96, 159, 78];

/// A green picture, with [`EXIF`] if its format can hold that.
fn file(format: ImageFormat, profile: Option<Vec<u8>>) -> Vec<u8> {
    fn write(mut encoder: impl ImageEncoder, profile: Option<Vec<u8>>) {
        if let Some(profile) = profile {
            encoder.set_icc_profile(profile).unwrap();
        }
        encoder.set_exif_metadata(EXIF.to_vec()).ok();
        encoder.write_image(&GREEN.repeat(64), 8, 8, ExtendedColorType::Rgb8).unwrap();
    }
    let mut file = Cursor::new(Vec::new());
    match format {
        Png => write(PngEncoder::new(&mut file), profile),
        Jpeg => write(JpegEncoder::new_with_quality(&mut file, 100), profile),
        WebP => write(WebPEncoder::new_lossless(&mut file), profile),
        _ => write(TiffEncoder::new(&mut file), profile),
    }
    file.into_inner()
}

fn open(file: Vec<u8>) -> Result<Image> {
    Image::embedded("picture".as_ref(), &file.into())
}

fn p3() -> Vec<u8> {
    ColorProfile::new_display_p3().encode().unwrap()
}

#[test]
fn a_camera_names_adobe_rgb_and_its_resolution_in_exif() {
    let image = open(file(Jpeg, None)).unwrap();
    assert_eq!(image.dpi, Some([300.0; 2]));
    let found = image.pixels().unwrap().into_rgb8().get_pixel(4, 4).0;
    assert!(found.iter().zip([41, 161, 70]).all(|(a, b)| a.abs_diff(b) <= 4), "{found:?}");
}

#[test]
fn a_photo_with_a_profile_of_srgb_is_passed_on_undecoded() {
    let passes = |profile| open(file(Jpeg, Some(profile))).unwrap().file().is_some();
    assert_eq!([ColorProfile::new_srgb().encode().unwrap(), p3()].map(passes), [true, false]);
}

#[test]
fn a_picture_in_grey_keeps_its_luminance_and_prints_in_black_alone() {
    let grey =
        Image::painted("".as_ref(), image::RgbImage::from_pixel(1, 1, [255, 0, 0].into())).in_grey().unwrap();
    assert_eq!(grey.pixels().unwrap().as_bytes(), [127]);
    assert_eq!(*grey.inks((1, 1), None).unwrap().samples, [0, 0, 0, 128]);
}

#[test]
fn a_webp_whose_exif_claims_gigabytes_is_a_misprint() {
    let mut webp = file(WebP, None);
    let at = memchr::memmem::find(&webp, b"EXIF").unwrap();
    webp[at + 7] = 0xFF;
    let image = open(webp).unwrap();
    assert!(image.warnings()[0].message.contains("metadata") && image.warnings()[0].is_misprint);
    assert_eq!(image.pixels().unwrap().as_bytes()[..3], GREEN);
}

/// Bytes to overwrite, and perhaps where to cut the file short.
type Damage = (Vec<(Index, u8)>, Option<Index>);

fn damage() -> impl Strategy<Value = Damage> {
    let byte = prop_oneof![any::<u8>(), Just(0), Just(0xFF), 0..16_u8];
    (prop::collection::vec((any::<Index>(), byte), 0..6), prop::option::weighted(0.2, any::<Index>()))
}

fn spoiled(mut bytes: Vec<u8>, (changes, end): &Damage) -> Vec<u8> {
    for (at, byte) in changes {
        *at.get_mut(&mut bytes) = *byte;
    }
    bytes.truncate(end.map_or(usize::MAX, |end| end.index(bytes.len())));
    bytes
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: prop::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn spoiled_exif_gives_a_resolution_for_print_or_none(damage in damage()) {
        let exif = spoiled(EXIF.to_vec(), &damage);
        let dpi = density::for_print(ImageFormat::WebP, &[], Exif(&exif));
        prop_assert!(dpi.into_iter().flatten().all(|dpi| dpi.is_finite() && dpi >= 150.0));
        prop_assert!(!Exif(&exif).is_adobe_rgb() || exif.windows(3).any(|bytes| bytes == b"R03"));
    }

    #[test]
    fn stripping_a_spoiled_file_leaves_nothing_more_to_strip(damage in damage()) {
        let once = strip_png(&spoiled(file(Png, Some(p3())), &damage)).bytes;
        prop_assert!(!strip_png(&once).had_profile);
        if let Ok(once) = strip_jpeg(&spoiled(file(Jpeg, Some(p3())), &damage)) {
            prop_assert!(strip_jpeg(&once.bytes).is_ok_and(|twice| twice.bytes == once.bytes));
        }
    }

    #[test]
    fn a_spoiled_file_is_drawn_or_named(kind in 0..4_usize, damage in damage()) {
        let sound = file([Png, Jpeg, WebP, Tiff][kind], Some(p3()));
        let drawn = open(spoiled(sound, &damage)).and_then(|image| image.inks((4, 4), None));
        prop_assert!(drawn.map_or_else(|error| error.file.is_some(), |inks| inks.samples.width() <= 4));
    }

    #[test]
    fn a_spoiled_profile_never_keeps_a_picture_from_printing(damage in damage()) {
        let image = open(file(Png, Some(spoiled(p3(), &damage)))).unwrap();
        let pixels = image.pixels().unwrap();
        prop_assert!(image.warnings().is_empty() || pixels.as_bytes()[..3] == GREEN);
    }
}
