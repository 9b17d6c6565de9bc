//! Tests PDF/X: how pictures are separated, which profiles are refused, and what overprints.

use image::ImageFormat;
use moxcms::{
    ColorProfile, DataColorSpace, LutDataType, LutStore, LutType, LutWarehouse, Matrix3d, ProfileClass,
};

use super::pictures::{encoded, page_with};
use super::*;
use crate::frame::Stroke;
use crate::geometry::{Rect, outline};
use crate::press::plan::PressCondition;
use crate::world::Disk;

pub fn pdfx(profile: Option<&[u8]>) -> Result<PdfX> {
    let press = PressCondition {
        condition: "FOGRA39".to_owned(),
        description: "Coated".to_owned(),
        ink_limit: 240,
        profile_crc32: None,
    };
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, profile.unwrap_or_default()).unwrap();
    PdfX::new(&Disk::default(), &press, profile.map(|_| file.path()))
}

fn for_press(page: Frame, pdfx: &PdfX) -> (lopdf::Document, Vec<Diagnostic>) {
    let document = document([page]);
    let (file, warnings) = exported(Some(pdfx), |batch| batch.pdf("", &document));
    (lopdf::Document::load_mem(&file).unwrap(), warnings)
}

/// A profile that prints every colour with all four inks in full.
fn flooding_profile() -> Vec<u8> {
    let table = |inputs: u8, outputs: u8| {
        let ramps = |channels: u8| LutStore::Store16([0, u16::MAX].repeat(channels.into()));
        Some(LutWarehouse::Lut(LutDataType {
            num_input_channels: inputs,
            num_output_channels: outputs,
            num_clut_grid_points: 2,
            matrix: Matrix3d::IDENTITY,
            num_input_table_entries: 2,
            num_output_table_entries: 2,
            input_table: ramps(inputs),
            clut_table: LutStore::Store16(vec![u16::MAX; usize::from(outputs) << inputs]),
            output_table: ramps(outputs),
            lut_type: LutType::Lut16,
        }))
    };
    let mut profile = ColorProfile::default();
    profile.color_space = DataColorSpace::Cmyk;
    profile.pcs = DataColorSpace::Lab;
    profile.profile_class = ProfileClass::OutputDevice;
    profile.lut_a_to_b_perceptual = table(4, 3);
    profile.lut_b_to_a_perceptual = table(3, 4);
    profile.encode().unwrap()
}

/// The inks of an opaque blue pixel and of a transparent one, in percent.
fn separated(pdfx: &PdfX) -> (Vec<u32>, Vec<Diagnostic>) {
    let pixels = image::RgbaImage::from_raw(2, 1, vec![0, 0, 255, 255, 0, 255, 0, 0]).unwrap();
    let (pdf, warnings) = for_press(page_with(&encoded(&pixels.into(), ImageFormat::Png)), pdfx);
    let [image] = streams(&pdf, "Image")[..] else { panic!("there is a mask, or no picture") };
    assert_eq!(image.dict.get(b"ColorSpace").unwrap(), &"DeviceCMYK".into());
    let inks =
        image.decompressed_content().unwrap().into_iter().map(|ink| (u32::from(ink) * 100 + 127) / 255);
    (inks.collect(), warnings)
}

#[test]
fn without_a_profile_a_picture_is_separated_by_formula_on_its_backdrop_with_a_warning() {
    let (inks, warnings) = separated(&pdfx(None).unwrap());
    assert_eq!(inks, [100, 85, 0, 0, 10, 92, 100, 22]);
    assert!(matches!(&warnings[..], [warning] if warning.to_string().contains("--icc")));
}

#[test]
fn a_profile_separates_pictures_within_the_ink_limit() {
    let (inks, warnings) = separated(&pdfx(Some(&flooding_profile())).unwrap());
    assert_eq!(inks, [47, 47, 47, 100, 10, 92, 100, 22]);
    assert_eq!(warnings, []);
}

#[test]
fn a_profile_that_cannot_serve_is_named_for_what_it_is() {
    let cases = [
        (ColorProfile::new_srgb().encode().unwrap(), "not CMYK: it is for RGB"),
        (ColorProfile::new_gray_with_gamma(2.2).encode().unwrap(), "not CMYK: it is for GRAY"),
        (flooding_profile()[..150].to_vec(), "damaged"),
        (b"%PDF-1.4".to_vec(), "not an ICC profile"),
    ];
    for (profile, cause) in cases {
        let error = pdfx(Some(&profile)).err().unwrap();
        assert!(error.message.contains(cause) && error.file.is_some(), "{error}");
    }
}

#[test]
fn black_text_and_thin_lines_overprint_unless_that_would_pass_the_ink_limit() {
    let fonts = Fonts::new(None);
    let mut page = Frame::new(PAGE);
    page.fill(Rect::mm(0.0, 0.0, 70.0, 40.0).path(), RED);
    page.fill(outline::circle(Point::mm(50.0, 20.0), Mm(12.0)), SAND);
    for (x, y) in [(5.0, 20.0), (45.0, 20.0), (5.0, 50.0)] {
        write(&mut page, &fonts, "ink", Point::mm(x, y));
    }
    for (color, width) in [(BLACK, 0.15), (BLACK, 2.0), (RED, 0.15)] {
        page.stroke(
            outline::line(Point::mm(5.0, 60.0), Point::mm(60.0, 60.0)),
            Stroke::new(color, Mm(width)),
        );
    }
    assert_eq!(overprinted(page, &pdfx(None).unwrap()), [false, true, true, true, false, false]);
}

/// Whether each run of text and each line of `page` overprints, in painting order.
pub fn overprinted(page: Frame, pdfx: &PdfX) -> Vec<bool> {
    let (pdf, _) = for_press(page, pdfx);
    let mut is_on = false;
    let mut saved = Vec::new();
    let mut overprinted = Vec::new();
    for Operation { operator, operands } in operations(&pdf) {
        match &*operator {
            "q" => saved.push(is_on),
            "Q" => is_on = saved.pop().unwrap(),
            "gs" => is_on = operands[0] == "O1".into(),
            "TJ" | "S" => overprinted.push(is_on),
            _ => {}
        }
    }
    overprinted
}
