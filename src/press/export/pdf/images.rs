//! Pictures as image objects: in sRGB for home printers, and separated for a press.

use std::sync::Arc;

use lopdf::{Dictionary, Object, ObjectId, Stream, StringFormat, dictionary};
use png::{BitDepth, ColorType};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::checksum::{Crc32, crc32, picture_checksum};
use crate::diagnostic::Result;
use crate::frame::{Cmyk, Image, ImageFile, Item, Picture, png_chunks};
use crate::geometry::{Mm, Transform};
use crate::hash::Digest;
use crate::press::export::pdfx::{PRESS_DPI, PdfX};
use crate::press::export::png::of_samples;
use crate::press::export::survey::{Survey, side_lengths};
use crate::press::proof::Embedded;

/// Pictures of more pixels are unpacked one at a time.
const LARGE_PICTURE: u64 = 4_000_000;
/// No printer shows more of a photo, and encoding is slow.
const PHOTO_DPI: f64 = 600.0;

/// One image object, which may serve many pictures.
pub struct Wanted<'a> {
    pub image: &'a Image,
    /// What it is flattened on, if it has to be.
    pub backdrop: Option<Cmyk>,
    /// The longest that its stored rows and columns are printed.
    printed: [Mm; 2],
}

pub struct Images<'a> {
    pub wanted: Vec<Wanted<'a>>,
    by_key: FxHashMap<(Digest, Option<Cmyk>), usize>,
    pdfx: Option<&'a PdfX>,
}

pub struct ImageObject {
    pixels: PixelStream,
    alpha: Option<PixelStream>,
}

struct PixelStream {
    dictionary: Dictionary,
    /// A JPEG or a PNG. It is the picture's own where that will do, and no copy.
    file: ImageFile,
    /// Of the samples as a reader unpacks them, or of the whole of a JPEG.
    checksum: u32,
}

impl<'a> Images<'a> {
    pub fn find(survey: &Survey<'a>, pdfx: Option<&'a PdfX>) -> Self {
        let mut images = Self { wanted: Vec::new(), by_key: FxHashMap::default(), pdfx };
        for item in survey.items() {
            let Item::Picture(picture) = item else { continue };
            images.by_key.entry(Embedded::picture_key(picture, pdfx.is_some())).or_insert_with_key(|key| {
                images.wanted.push(Wanted { image: &picture.image, backdrop: key.1, printed: [Mm::ZERO; 2] });
                images.wanted.len() - 1
            });
        }
        if images.wanted.iter().any(|wanted| pdfx.is_some() || is_encoded_anew(wanted.image)) {
            images.measure(survey);
        }
        images
    }

    fn measure(&mut self, survey: &Survey<'a>) {
        for page in survey.entries.iter().filter(|entry| entry.is_page()) {
            survey.walk(page.frame, Transform::IDENTITY, page.frame.rect(), &mut |shown| {
                if let Item::Picture(picture) = shown.item {
                    let index = self.index(picture);
                    let sides = side_lengths(shown.transform * picture.image.placement(picture.rect));
                    let printed = &mut self.wanted[index].printed;
                    *printed = [0, 1].map(|side| printed[side].max(Mm(sides[side])));
                }
            });
        }
    }

    /// Of a surveyed picture.
    pub fn index(&self, picture: &Picture) -> usize {
        self.by_key[&Embedded::picture_key(picture, self.pdfx.is_some())]
    }

    pub fn encode(&self) -> Result<Vec<ImageObject>> {
        let encode = |wanted: &Wanted<'_>| match self.pdfx {
            Some(pdfx) => separated(wanted, pdfx),
            None => in_srgb(wanted),
        };
        let is_large = |wanted: &Wanted<'_>| {
            let (columns, rows) = wanted.image.stored_dimensions();
            u64::from(columns) * u64::from(rows) > LARGE_PICTURE
        };
        if self.wanted.iter().any(is_large) {
            self.wanted.iter().map(encode).collect()
        } else {
            self.wanted.par_iter().map(encode).collect::<Vec<_>>().into_iter().collect()
        }
    }
}

impl ImageObject {
    pub fn checksum(&self) -> u32 {
        let dictionary = &self.pixels.dictionary;
        let width = dictionary.get(b"Width").and_then(Object::as_i64).unwrap_or_default();
        let space = match dictionary.get(b"ColorSpace") {
            Ok(Object::Array(indexed)) => indexed[3].as_str().unwrap_or_default(),
            named => named.and_then(Object::as_name).unwrap_or_default(),
        };
        picture_checksum(
            width as u32,
            space,
            self.pixels.checksum,
            self.alpha.as_ref().map(|alpha| alpha.checksum),
        )
    }

    /// In bytes.
    pub fn length(&self) -> usize {
        self.alpha.iter().chain([&self.pixels]).map(|stream| stream.file.bytes().len()).sum()
    }

    pub fn add_to(&self, pdf: &mut lopdf::Document) -> ObjectId {
        let mut pixels = self.pixels.stream();
        if let Some(alpha) = &self.alpha {
            pixels.dict.set("SMask", pdf.add_object(alpha.stream()));
        }
        pdf.add_object(pixels)
    }
}

impl PixelStream {
    fn stream(&self) -> Stream {
        let content = match &self.file {
            ImageFile::Jpeg { bytes, .. } => bytes.to_vec(),
            ImageFile::Png(bytes) => compressed_rows(bytes),
        };
        Stream::new(self.dictionary.clone(), content)
    }
}

fn separated(wanted: &Wanted<'_>, pdfx: &PdfX) -> Result<ImageObject> {
    let [columns, rows] = wanted.printed.map(|length| (length.to_inches() * PRESS_DPI).ceil() as u32);
    let pixels = pdfx.flat_inks(wanted.image, (columns, rows), wanted.backdrop.unwrap_or(Cmyk([0; 4])))?;
    Ok(ImageObject { pixels: deflated(&pixels, pixels.dimensions(), ColorType::Rgba), alpha: None })
}

fn is_encoded_anew(image: &Image) -> bool {
    image.is_jpeg() && image.file().is_none()
}

fn in_srgb(&Wanted { image, printed, .. }: &Wanted<'_>) -> Result<ImageObject> {
    let mut size = image.stored_dimensions();
    let mut file = image.file();
    if is_encoded_anew(image) {
        // A mask's picture has not been measured.
        let needed =
            |side: Mm| if side > Mm::ZERO { (side.to_inches() * PHOTO_DPI).ceil() as u32 } else { u32::MAX };
        let pixels = image.reduced(printed.map(needed).into())?;
        size = (pixels.width(), pixels.height());
        file = Some(ImageFile::of(&pixels, true));
    }
    let copied = match &file {
        Some(file @ ImageFile::Jpeg { bytes, grey }) => {
            let space = if *grey { "DeviceGray" } else { "DeviceRGB" };
            let dictionary = describe(size, space.into(), 8, "DCTDecode");
            Some(PixelStream { dictionary, file: file.clone(), checksum: crc32([&bytes[..]]) })
        }
        Some(file @ ImageFile::Png(bytes)) => from_png(bytes, false).and_then(|dictionary| {
            Some(PixelStream { dictionary, file: file.clone(), checksum: checksum_of_rows(bytes)? })
        }),
        None => None,
    };
    if let Some(pixels) = copied {
        return Ok(ImageObject { pixels, alpha: None });
    }
    let decoded = image.pixels()?;
    let pixels = || {
        if decoded.color().has_color() {
            deflated(&decoded.to_rgb8(), size, ColorType::Rgb)
        } else {
            deflated(&decoded.to_luma8(), size, ColorType::Grayscale)
        }
    };
    let alpha = || {
        let channels = usize::from(decoded.color().channel_count());
        let levels: Vec<u8> =
            decoded.as_bytes().iter().copied().skip(channels - 1).step_by(channels).collect();
        deflated(&levels, size, ColorType::Grayscale)
    };
    let (pixels, alpha) = rayon::join(pixels, || image.has_transparency().then(alpha));
    Ok(ImageObject { pixels, alpha })
}

/// Four channels are four inks.
fn deflated(samples: &[u8], size: (u32, u32), channels: ColorType) -> PixelStream {
    let mut file = of_samples(samples, size, channels);
    file.shrink_to_fit();
    PixelStream {
        dictionary: from_png(&file, true).expect("a PNG file that was just written is plain"),
        file: ImageFile::Png(Arc::new(file)),
        checksum: crc32([samples]),
    }
}

fn checksum_of_rows(png: &[u8]) -> Option<u32> {
    let mut reader = png::Decoder::new(std::io::Cursor::new(png)).read_info().ok()?;
    let mut crc = Crc32::new();
    while let Some(row) = reader.next_row().ok()? {
        crc.update(row.data());
    }
    Some(crc.sum())
}

/// PDF reads a PNG's compressed rows as they are, unless they are interlaced or have transparency.
fn from_png(file: &[u8], fourth_is_ink: bool) -> Option<Dictionary> {
    let reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().ok()?;
    let info = reader.info();
    if info.interlaced || info.trns.is_some() || info.bit_depth == BitDepth::Sixteen {
        return None;
    }
    let space: Object = match info.color_type {
        ColorType::Grayscale => "DeviceGray".into(),
        ColorType::Rgb => "DeviceRGB".into(),
        ColorType::Rgba if fourth_is_ink => "DeviceCMYK".into(),
        ColorType::Indexed => {
            let palette = info.palette.as_deref()?.to_vec();
            let last = palette.len() as i64 / 3 - 1;
            let palette = Object::String(palette, StringFormat::Hexadecimal);
            vec!["Indexed".into(), "DeviceRGB".into(), last.into(), palette].into()
        }
        _ => return None,
    };
    let depth = info.bit_depth as u8;
    let mut dictionary = describe(info.size(), space, depth, "FlateDecode");
    let rows = dictionary! {
        "Predictor" => 15,
        "Colors" => info.color_type.samples() as i64,
        "BitsPerComponent" => depth,
        "Columns" => info.width,
    };
    dictionary.set("DecodeParms", rows);
    Some(dictionary)
}

/// The contents of a PNG file's IDAT chunks.
fn compressed_rows(file: &[u8]) -> Vec<u8> {
    let mut rows = Vec::with_capacity(file.len());
    png_chunks(file).filter(|chunk| chunk.name == b"IDAT").for_each(|chunk| rows.extend(chunk.data));
    rows
}

fn describe((width, height): (u32, u32), space: Object, depth: u8, filter: &str) -> Dictionary {
    dictionary! {
        "Type" => "XObject",
        "Subtype" => "Image",
        "Width" => width,
        "Height" => height,
        "ColorSpace" => space,
        "BitsPerComponent" => depth,
        "Filter" => filter,
    }
}
