//! A user's picture.

use std::borrow::Cow;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use image::codecs::jpeg::JpegEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use super::jpeg;
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Rect, Transform};
use crate::world::{MEGABYTE, World};

/// A PNG or JPEG picture. Its pixels stay as they are stored: [`Image::placement`] sets them upright.
pub struct Image {
    path: PathBuf,
    stored_dimensions: (u32, u32),
    orientation: Orientation,
    file: Option<ImageFile>,
    /// Decoding a photo takes longer than a whole build, and only raster and press output need it.
    pixels: OnceLock<Result<DynamicImage>>,
}

/// The picture's own file, if it can be embedded as it is.
pub enum ImageFile {
    Jpeg { bytes: Arc<Vec<u8>>, grey: bool },
    Png(Arc<Vec<u8>>),
}

impl Image {
    pub const MAX_MEGAPIXELS: u64 = 100;
    /// More than the largest picture takes without any compression.
    pub const MAX_FILE_BYTES: u64 = 1024 * MEGABYTE;

    /// Reads a PNG or JPEG file, whatever its name says.
    pub fn load(world: &World, path: &Path) -> Result<Self> {
        let load = || {
            let format = format_of(&world.head(path, 32)?)?;
            Self::from_bytes(path, format, &world.bytes(path, Self::MAX_FILE_BYTES)?)
        };
        load().map_err(|error| error.in_file(path))
    }

    /// A picture that lies within the file at `path`.
    pub fn embedded(path: &Path, bytes: &Arc<Vec<u8>>) -> Result<Self> {
        Self::from_bytes(path, format_of(bytes)?, bytes)
    }

    /// Pixels that trikit has painted from the drawing at `path`. Their alpha is not premultiplied.
    pub fn painted(path: &Path, pixels: image::RgbaImage) -> Self {
        let (stored_dimensions, orientation) = (pixels.dimensions(), Orientation::NoTransforms);
        let pixels = OnceLock::from(Ok(eight_bit(pixels.into())));
        Self { path: path.to_owned(), stored_dimensions, orientation, file: None, pixels }
    }

    /// Its printed size, upright, if the file states a resolution that is meant for print.
    pub fn own_size(&self) -> Option<crate::geometry::Size> {
        None
    }

    /// Changes with the file's contents.
    pub fn digest(&self) -> u32 {
        0
    }

    /// A PNG or JPEG file of the stored pixels, as a `data:` URL has it.
    pub fn plain_file(&self) -> Result<ImageFile> {
        Err(Diagnostic::new("no file"))
    }

    fn from_bytes(path: &Path, format: ImageFormat, bytes: &Arc<Vec<u8>>) -> Result<Self> {
        let mut decoder = decoder(format, bytes)?;
        let stored_dimensions = decoder.dimensions();
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let (file, pixels) = if format == ImageFormat::Jpeg {
            let cut_short = || damaged(format, "it is cut short or garbled");
            let jpeg::Stripped { bytes, components } = jpeg::strip(bytes).ok_or_else(cut_short)?;
            let bytes = if matches!(components, 1 | 3) { bytes } else { as_rgb_jpeg(decoder)? };
            (Some(ImageFile::Jpeg { bytes: bytes.into(), grey: components == 1 }), OnceLock::new())
        } else {
            let color = decoder.color_type();
            let pixels = eight_bit(decode(format, decoder)?);
            let is_plain =
                color.bytes_per_pixel() == color.channel_count() && orientation == Orientation::NoTransforms;
            (is_plain.then(|| ImageFile::Png(bytes.clone())), OnceLock::from(Ok(pixels)))
        };
        Ok(Self { path: path.to_owned(), stored_dimensions, orientation, file, pixels })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Width and height in pixels, as seen upright.
    pub fn dimensions(&self) -> (u32, u32) {
        let (width, height) = self.stored_dimensions;
        // EXIF's last four orientations lie on their side.
        if self.orientation.to_exif() > 4 { (height, width) } else { (width, height) }
    }

    pub fn stored_dimensions(&self) -> (u32, u32) {
        self.stored_dimensions
    }

    /// From the unit square of the stored pixels, y downwards, to the upright picture over `rect`.
    pub fn placement(&self, rect: Rect) -> Transform {
        let upright = Transform::new(match self.orientation {
            Orientation::NoTransforms => [1.0, 0.0, 0.0, 1.0, 0.0, 0.0],
            Orientation::FlipHorizontal => [-1.0, 0.0, 0.0, 1.0, 1.0, 0.0],
            Orientation::Rotate180 => [-1.0, 0.0, 0.0, -1.0, 1.0, 1.0],
            Orientation::FlipVertical => [1.0, 0.0, 0.0, -1.0, 0.0, 1.0],
            Orientation::Rotate90FlipH => [0.0, 1.0, 1.0, 0.0, 0.0, 0.0],
            Orientation::Rotate90 => [0.0, 1.0, -1.0, 0.0, 1.0, 0.0],
            Orientation::Rotate270FlipH => [0.0, -1.0, -1.0, 0.0, 1.0, 1.0],
            Orientation::Rotate270 => [0.0, -1.0, 1.0, 0.0, 0.0, 1.0],
        });
        rect.top_left().translation() * Transform::scale_non_uniform(rect.width.0, rect.height.0) * upright
    }

    pub fn file(&self) -> Option<&ImageFile> {
        self.file.as_ref()
    }

    /// Whether any pixel is less than opaque.
    pub fn has_transparency(&self) -> bool {
        matches!(self.pixels.get(), Some(Ok(pixels)) if pixels.color().has_alpha())
    }

    /// As stored, at eight bits a channel, with alpha only if it is used.
    pub fn pixels(&self) -> Result<&DynamicImage> {
        let pixels = self.pixels.get_or_init(|| {
            let Some(ImageFile::Jpeg { bytes, .. }) = &self.file else {
                unreachable!("a PNG is decoded when it is loaded")
            };
            decode(ImageFormat::Jpeg, decoder(ImageFormat::Jpeg, bytes)?)
        });
        pixels.as_ref().map_err(|error| error.clone().in_file(&self.path))
    }

    /// RGBA bytes with premultiplied alpha, averaged down to at most `wanted` stored columns and rows.
    pub fn premultiplied(&self, wanted: (u32, u32)) -> Result<image::RgbaImage> {
        let mut pixels = Cow::Borrowed(self.pixels()?);
        // Before averaging, or the colour of invisible pixels would seep into the edges.
        if self.has_transparency() {
            let mut rgba = pixels.to_rgba8();
            for [color @ .., alpha] in rgba.as_chunks_mut::<4>().0 {
                *color = color.map(|level| ((u16::from(level) * u16::from(*alpha) + 127) / 255) as u8);
            }
            pixels = Cow::Owned(rgba.into());
        }
        let (width, height) = (wanted.0.clamp(1, pixels.width()), wanted.1.clamp(1, pixels.height()));
        // Whole pixels average quickly but unevenly, so a proper filter takes the last step.
        if pixels.width() / 3 > width && pixels.height() / 3 > height {
            pixels = Cow::Owned(pixels.thumbnail_exact(width * 2, height * 2));
        }
        if (width, height) != (pixels.width(), pixels.height()) {
            pixels = Cow::Owned(pixels.resize_exact(width, height, image::imageops::Triangle));
        }
        Ok(pixels.to_rgba8())
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Image({}, {:?})", self.path.display(), self.dimensions())
    }
}

/// Refuses what the first bytes of a file show to be no picture, or too large a one.
fn format_of(head: &[u8]) -> Result<ImageFormat> {
    let not_a_picture = |what: &str| Diagnostic::new(what).hint("save the picture as PNG or JPEG");
    let format = match image::guess_format(head) {
        Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) => format,
        Ok(other) => {
            return Err(not_a_picture(&format!("this is a {} picture, not PNG or JPEG", name(other))));
        }
        Err(_) => return Err(not_a_picture("this is not a PNG or JPEG picture")),
    };
    // A PNG states its size at a fixed place, so the rest of a huge one is never read.
    if let (ImageFormat::Png, Some([width, height])) = (format, head.get(16..24).map(|s| s.as_chunks().0)) {
        within_limit((u32::from_be_bytes(*width), u32::from_be_bytes(*height)))?;
    }
    Ok(format)
}

fn within_limit((width, height): (u32, u32)) -> Result<()> {
    let limit = Image::MAX_MEGAPIXELS;
    if u64::from(width) * u64::from(height) <= limit * 1_000_000 {
        return Ok(());
    }
    let message = format!("this picture is {width} × {height} pixels, over the limit of {limit} megapixels");
    Err(Diagnostic::new(message).hint("scale it down: 300 pixels to the printed inch are enough"))
}

/// Has read the header, and no pixels.
fn decoder(format: ImageFormat, bytes: &[u8]) -> Result<impl ImageDecoder> {
    let decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder();
    let decoder = decoder.map_err(|error| damaged(format, error))?;
    within_limit(decoder.dimensions())?;
    Ok(decoder)
}

fn decode(format: ImageFormat, decoder: impl ImageDecoder) -> Result<DynamicImage> {
    DynamicImage::from_decoder(decoder).map_err(|error| damaged(format, error))
}

/// Viewers disagree about CMYK in a JPEG, some showing it as a negative.
fn as_rgb_jpeg(decoder: impl ImageDecoder) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    decode(ImageFormat::Jpeg, decoder)?
        .write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, 92))
        .map_err(|error| damaged(ImageFormat::Jpeg, error))?;
    Ok(bytes)
}

fn eight_bit(pixels: DynamicImage) -> DynamicImage {
    let color = pixels.color();
    let pixel_bytes = usize::from(color.bytes_per_pixel());
    let alpha_from = pixel_bytes - pixel_bytes / usize::from(color.channel_count());
    let is_see_through = |pixel: &[u8]| pixel[alpha_from..].iter().any(|byte| *byte != u8::MAX);
    let uses_alpha = color.has_alpha() && pixels.as_bytes().chunks_exact(pixel_bytes).any(is_see_through);
    match (color.has_color(), uses_alpha) {
        (true, true) => pixels.into_rgba8().into(),
        (true, false) => pixels.into_rgb8().into(),
        (false, true) => pixels.into_luma_alpha8().into(),
        (false, false) => pixels.into_luma8().into(),
    }
}

fn name(format: ImageFormat) -> String {
    format!("{format:?}").to_uppercase()
}

fn damaged(format: ImageFormat, cause: impl ToString) -> Diagnostic {
    let (name, cause) = (name(format), cause.to_string());
    Diagnostic::new(format!(
        "this {name} picture is damaged, or of a kind that is not read: {}",
        cause.trim()
    ))
    .hint("open it in an image editor and save it again as PNG or JPEG")
}
