//! Exports made-up pages, and reads the files back.

mod documents;
mod equal_frames;
mod paints;
mod pictures;
mod press;
mod seals;
mod svg_paints;

use std::sync::Mutex;

use hayro::PixmapSettings;
use lopdf::content::{Content, Operation};

use super::png::rasterize;
use super::*;
use crate::frame::Color;
use crate::geometry::{Mm, Point, Size};
use crate::press::impose::Page;
use crate::text::{Align, Face, Fonts, TextStyle};

const BLACK: Color = Color::new(0x000000, [0, 0, 0, 100]);
const RED: Color = Color::new(0xC80000, [10, 92, 100, 22]);
const SAND: Color = Color::new(0xF6EFDF, [2, 4, 13, 0]);
/// Pages are a whole number of points, and so of pixels.
const PAGE: Size = Size::square(Mm::pt(200.0));

fn document(frames: impl IntoIterator<Item = Frame>) -> Document {
    let name = "test".to_owned();
    let title = "Test".to_owned();
    let language = "en".to_owned();
    let pages = frames.into_iter().map(Page::new).collect();
    Document { name, title, language, pages, bookmarks: Vec::new(), duplex: None }
}

fn write(frame: &mut Frame, fonts: &Fonts, text: &str, at: Point) {
    fonts.line(text, TextStyle::new(Face::Serif, Mm(4.0), BLACK)).draw(frame, at, Align::Left);
}

/// The one file of a batch, and the warnings.
fn exported<'a>(pdfx: Option<&'a PdfX>, add: impl FnOnce(&mut Batch<'a>)) -> (Vec<u8>, Vec<Diagnostic>) {
    let mut batch = Batch::new(pdfx);
    let file = Mutex::new(Vec::new());
    add(&mut batch);
    let deliver = |_: &str, writing: Writing<'_>| {
        writing(&mut *file.lock().unwrap()).unwrap();
        Ok(())
    };
    let ((), warnings) = batch.export(deliver, |_| ()).unwrap();
    (file.into_inner().unwrap(), warnings)
}

/// The first page in RGB, at one pixel to the point.
fn rendered(pdf: &[u8]) -> Vec<u8> {
    let pdf = hayro::hayro_syntax::Pdf::new(pdf.to_vec()).unwrap();
    let on_white = PixmapSettings { bg_color: vello_cpu::color::palette::css::WHITE, ..Default::default() };
    let settings = hayro::RenderSettings { hinting: false, glyph_caching: false, ..Default::default() };
    let pixmap =
        hayro::render(&pdf.pages()[0], &Default::default(), &Default::default(), &settings, &on_white);
    pixmap.data().iter().flat_map(|pixel| [pixel.r, pixel.g, pixel.b]).collect()
}

#[track_caller]
fn assert_pdf_and_png_agree(frame: Frame) {
    let png = rasterize(&frame, [200, 200]).unwrap();
    let pdf = rendered(&pdf(&document([frame])).unwrap());
    assert_eq!(pdf.len(), png.len());
    assert!(png.iter().filter(|level| **level < 128).count() > 1000, "the page is all but blank");
    let differing = pdf.iter().zip(&png).filter(|(a, b)| a.abs_diff(**b) > 64).count();
    assert!(differing < 30, "{differing} samples differ");
}

fn streams<'a>(pdf: &'a lopdf::Document, subtype: &str) -> Vec<&'a lopdf::Stream> {
    let all = pdf.objects.values().filter_map(|object| object.as_stream().ok());
    all.filter(|stream| stream.dict.get(b"Subtype").is_ok_and(|found| *found == subtype.into())).collect()
}

fn operations(pdf: &lopdf::Document) -> Vec<Operation> {
    Content::decode(&pdf.get_page_content(pdf.get_pages()[&1])).unwrap().operations
}
