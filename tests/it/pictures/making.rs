//! Makes picture files and colour profiles for the tests, as other programs would write them.

use std::io::Cursor;

use image::codecs::{jpeg::JpegEncoder, png::PngEncoder, tiff::TiffEncoder, webp::WebPEncoder};
use image::{DynamicImage, ImageEncoder, ImageFormat, RgbImage, RgbaImage};
use moxcms::{
    ColorProfile, DataColorSpace, LutDataType, LutStore, LutType, LutWarehouse, Matrix3d, ProfileClass,
    ProfileText,
};

/// A file name for each format that trikit reads.
pub const FORMATS: [(&str, ImageFormat); 4] = [
    ("1.png", ImageFormat::Png),
    ("2.jpg", ImageFormat::Jpeg),
    ("3.webp", ImageFormat::WebP),
    ("4.tif", ImageFormat::Tiff),
];

/// A square picture of one colour.
pub fn flat(color: [u8; 3]) -> DynamicImage {
    RgbImage::from_pixel(320, 320, color.into()).into()
}

/// Encodes a picture file. An empty `profile` or `exif` is left out.
pub fn saved(pixels: &DynamicImage, format: ImageFormat, profile: &[u8], exif: &[u8]) -> Vec<u8> {
    fn write(mut encoder: impl ImageEncoder, pixels: &DynamicImage, profile: &[u8], exif: &[u8]) {
        if !profile.is_empty() {
            encoder.set_icc_profile(profile.to_vec()).unwrap();
        }
        if !exif.is_empty() {
            encoder.set_exif_metadata(exif.to_vec()).unwrap();
        }
        encoder
            .write_image(pixels.as_bytes(), pixels.width(), pixels.height(), pixels.color().into())
            .unwrap();
    }
    let mut file = Cursor::new(Vec::new());
    match format {
        ImageFormat::Png => write(PngEncoder::new(&mut file), pixels, profile, exif),
        ImageFormat::Jpeg => write(JpegEncoder::new_with_quality(&mut file, 100), pixels, profile, exif),
        ImageFormat::WebP => write(WebPEncoder::new_lossless(&mut file), pixels, profile, exif),
        _ => write(TiffEncoder::new(&mut file), pixels, profile, exif),
    }
    file.into_inner()
}

/// Encodes a TIFF file, with the four channels of `inks` taken as CMYK. An empty `profile` is left out.
pub fn cmyk_tiff(inks: &RgbaImage, profile: &[u8]) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let mut encoder = tiff::encoder::TiffEncoder::new(&mut file).unwrap();
    let mut picture =
        encoder.new_image::<tiff::encoder::colortype::CMYK8>(inks.width(), inks.height()).unwrap();
    if !profile.is_empty() {
        picture.encoder().write_tag(tiff::tags::Tag::IccProfile, profile).unwrap();
    }
    picture.write_data(inks).unwrap();
    file.into_inner()
}

/// The ICC profile of an imaginary press that prints lightness in cyan alone. `condition` is the printing
/// condition that the profile claims to describe.
pub fn cyan_press(name: &str, condition: Option<&str>) -> Vec<u8> {
    let table = |inputs: u8, outputs: u8, corners: Vec<u16>| {
        let ramps = |channels: u8| LutStore::Store16([0, u16::MAX].repeat(channels.into()));
        Some(LutWarehouse::Lut(LutDataType {
            num_input_channels: inputs,
            num_output_channels: outputs,
            num_clut_grid_points: 2,
            matrix: Matrix3d::IDENTITY,
            num_input_table_entries: 2,
            num_output_table_entries: 2,
            input_table: ramps(inputs),
            clut_table: LutStore::Store16(corners),
            output_table: ramps(outputs),
            lut_type: LutType::Lut16,
        }))
    };
    let mut profile = ColorProfile::default();
    profile.color_space = DataColorSpace::Cmyk;
    profile.pcs = DataColorSpace::Lab;
    profile.profile_class = ProfileClass::OutputDevice;
    profile.lut_a_to_b_perceptual =
        table(4, 3, [[0xFF00, 0x8000, 0x8000].repeat(8), [0, 0x8000, 0x8000].repeat(8)].concat());
    profile.lut_b_to_a_perceptual = table(3, 4, [[u16::MAX, 0, 0, 0].repeat(4), vec![0; 16]].concat());
    let text = |value: String| {
        let language = "en".to_owned();
        let country = "US".to_owned();
        ProfileText::Localizable(vec![moxcms::LocalizableString { language, country, value }])
    };
    profile.description = Some(text(name.to_owned()));
    // moxcms does not write the tag for the condition, so another is renamed.
    profile.copyright = condition.map(|name| text(format!("ICCHDAT {name}")));
    let mut file = profile.encode().unwrap();
    if let Some(at) = memchr::memmem::find(&file, b"cprt") {
        file[at..at + 4].copy_from_slice(b"targ");
    }
    file
}
