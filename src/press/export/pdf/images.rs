//! Writes pictures as image objects: in sRGB for a home printer, or in CMYK for a press.

use std::collections::hash_map::Entry;
use std::sync::Arc;

use lopdf::{Dictionary, Object, ObjectId, Stream, StringFormat, dictionary};
use png::{BitDepth, ColorType};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::checksum::{Crc32, crc32, picture_checksum};
use crate::diagnostic::Result;
use crate::frame::{Cmyk, Image, ImageFile, Item, Picture, png_chunks};
use crate::geometry::Mm;
use crate::press::export::pdfx::{PRESS_DPI, PdfX};
use crate::press::export::png::of_samples;
use crate::press::export::survey::{Survey, side_lengths};
use crate::press::fingerprint::PictureKey;

/// If any picture has more pixels than this, pictures are decoded one at a time to save memory.
const LARGE_PICTURE: u64 = 4_000_000;
/// A photo that has to be encoded again keeps no more than this resolution, since no printer shows more.
const PHOTO_DPI: f64 = 600.0;

/// An image that the pages use, in one picture or in many.
pub struct UsedImage<'a> {
    pub image: &'a Image,
    pub key: PictureKey,
    /// The greatest width and height at which it is printed, in its stored orientation.
    printed: [Mm; 2],
}

pub struct Images<'a> {
    pub used: Vec<UsedImage<'a>>,
    indices: FxHashMap<PictureKey, usize>,
    pdfx: Option<&'a PdfX>,
}

pub struct ImageObject {
    pixels: PixelStream,
    alpha: Option<PixelStream>,
}

struct PixelStream {
    dictionary: Dictionary,
    /// The JPEG or PNG that holds the data. Where possible this shares the bytes of the picture's own file.
    file: ImageFile,
    /// The CRC-32 of the samples as a reader decompresses them. For a JPEG it is that of the whole file.
    checksum: u32,
}

impl<'a> Images<'a> {
    pub fn find(survey: &Survey<'a>, pdfx: Option<&'a PdfX>) -> Self {
        let mut images = Self { used: Vec::new(), indices: FxHashMap::default(), pdfx };
        for item in survey.items() {
            let Item::Picture(picture) = item else { continue };
            let key = PictureKey::of(picture, pdfx.is_some());
            if let Entry::Vacant(entry) = images.indices.entry(key) {
                entry.insert(images.used.len());
                images.used.push(UsedImage { image: &picture.image, key, printed: [Mm::ZERO; 2] });
            }
        }
        // The printed size matters only for an image that may be scaled down.
        if images.used.iter().any(|used| pdfx.is_some() || is_jpeg_to_reencode(used.image)) {
            images.measure(survey);
        }
        images
    }

    fn measure(&mut self, survey: &Survey<'a>) {
        survey.walk_pages(|shown| {
            let Item::Picture(picture) = shown.item else { return };
            let [width, height] = side_lengths(shown.transform * picture.image.placement(picture.rect));
            let index = self.index(picture);
            let [widest, tallest] = self.used[index].printed;
            self.used[index].printed = [widest.max(Mm(width)), tallest.max(Mm(height))];
        });
    }

    /// The index of a picture's image. The picture must be on the surveyed pages.
    pub fn index(&self, picture: &Picture) -> usize {
        self.indices[&PictureKey::of(picture, self.pdfx.is_some())]
    }

    pub fn encode(&self) -> Result<Vec<ImageObject>> {
        let encode = |used: &UsedImage<'_>| match self.pdfx {
            Some(pdfx) => in_cmyk(used, pdfx),
            None => in_srgb(used),
        };
        let is_large = |used: &UsedImage<'_>| {
            let (columns, rows) = used.image.stored_dimensions();
            u64::from(columns) * u64::from(rows) > LARGE_PICTURE
        };
        if self.used.iter().any(is_large) {
            self.used.iter().map(encode).collect()
        } else {
            // All results are gathered first, so that the error reported does not depend on threads.
            let results: Vec<_> = self.used.par_iter().map(encode).collect();
            results.into_iter().collect()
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

    pub fn byte_count(&self) -> usize {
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

fn in_cmyk(used: &UsedImage<'_>, pdfx: &PdfX) -> Result<ImageObject> {
    let [columns, rows] = used.printed.map(|length| (length.to_inches() * PRESS_DPI).ceil() as u32);
    let pixels = pdfx.opaque_inks(used.image, (columns, rows), used.key.backdrop.unwrap_or(Cmyk([0; 4])))?;
    Ok(ImageObject { pixels: deflated(&pixels, pixels.dimensions(), ColorType::Rgba), alpha: None })
}

fn is_jpeg_to_reencode(image: &Image) -> bool {
    image.is_jpeg() && image.file().is_none()
}

fn in_srgb(&UsedImage { image, printed, .. }: &UsedImage<'_>) -> Result<ImageObject> {
    let mut size = image.stored_dimensions();
    let mut file = image.file();
    if is_jpeg_to_reencode(image) {
        // A picture in a mask has not been measured, and keeps all its pixels.
        let needed =
            |side: Mm| if side > Mm::ZERO { (side.to_inches() * PHOTO_DPI).ceil() as u32 } else { u32::MAX };
        let pixels = image.reduced(printed.map(needed).into())?;
        size = (pixels.width(), pixels.height());
        file = Some(ImageFile::of(&pixels, true));
    }
    if let Some(pixels) = file.and_then(|file| copied(file, size)) {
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

/// Takes a file's compressed data as it is, if a PDF can hold that.
fn copied(file: ImageFile, size: (u32, u32)) -> Option<PixelStream> {
    let (dictionary, checksum) = match &file {
        ImageFile::Jpeg { bytes, grey } => {
            let space = if *grey { "DeviceGray" } else { "DeviceRGB" };
            (describe(size, space.into(), 8, "DCTDecode"), crc32([&bytes[..]]))
        }
        ImageFile::Png(bytes) => (describe_png(bytes, false)?, checksum_of_rows(bytes)?),
    };
    Some(PixelStream { dictionary, file, checksum })
}

/// Compresses 8-bit samples. With `ColorType::Rgba`, the four channels are taken as CMYK.
fn deflated(samples: &[u8], size: (u32, u32), channels: ColorType) -> PixelStream {
    let mut file = of_samples(samples, size, channels);
    file.shrink_to_fit();
    PixelStream {
        dictionary: describe_png(&file, true).expect("a PNG file that was just written is plain"),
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

/// The dictionary with which a PDF reads a PNG's compressed rows as they are. There is none for a PNG that
/// is interlaced, has transparency or has 16 bits a channel.
fn describe_png(file: &[u8], rgba_is_cmyk: bool) -> Option<Dictionary> {
    let reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().ok()?;
    let info = reader.info();
    if info.interlaced || info.trns.is_some() || info.bit_depth == BitDepth::Sixteen {
        return None;
    }
    let space: Object = match info.color_type {
        ColorType::Grayscale => "DeviceGray".into(),
        ColorType::Rgb => "DeviceRGB".into(),
        ColorType::Rgba if rgba_is_cmyk => "DeviceCMYK".into(),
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
    for chunk in png_chunks(file).filter(|chunk| chunk.name == b"IDAT") {
        rows.extend(chunk.data);
    }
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
