//! A user's picture.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageFormat};

use super::codecs::{as_png, as_rgb_jpeg, damaged, decode, decoder, eight_bit, format_of};
use super::{density, jpeg};
use crate::diagnostic::Result;
use crate::geometry::{Mm, Rect, Size, Transform};
use crate::world::{MEGABYTE, World};

/// A PNG, JPEG or WebP picture. Its pixels stay as they are stored: [`Image::placement`] sets them upright.
/// They also stay packed, since a deck may have hundreds of pictures.
pub struct Image {
    path: PathBuf,
    stored_dimensions: (u32, u32),
    orientation: Orientation,
    stored: Stored,
    /// Along its stored rows and columns, if the file states a resolution for print.
    dpi: Option<[f64; 2]>,
    digest: u32,
    has_transparency: bool,
    is_painted: bool,
}

enum Stored {
    Plain(ImageFile),
    Other(ImageFormat, Arc<Vec<u8>>),
}

/// The picture's own file, if it can be embedded as it is.
#[derive(Clone)]
pub enum ImageFile {
    Jpeg { bytes: Arc<Vec<u8>>, grey: bool },
    Png(Arc<Vec<u8>>),
}

impl Image {
    pub const MAX_MEGAPIXELS: u64 = 100;
    /// More than the largest picture takes without any compression.
    pub const MAX_FILE_BYTES: u64 = 1024 * MEGABYTE;

    /// Reads a PNG, JPEG or WebP file, whatever its name says.
    pub fn load(world: &World, path: &Path) -> Result<Self> {
        let load = || {
            let format = format_of(&world.head(path, 32)?)?;
            Self::from_bytes(path, format, &world.large_bytes(path, Self::MAX_FILE_BYTES)?)
        };
        load().map_err(|error| error.in_file(path))
    }

    /// A picture that lies within the file at `path`.
    pub fn embedded(path: &Path, bytes: &Arc<Vec<u8>>) -> Result<Self> {
        format_of(bytes)
            .and_then(|format| Self::from_bytes(path, format, bytes))
            .map_err(|error| error.in_file(path))
    }

    /// Pixels that trikit has painted from the drawing at `path`. Their alpha is not premultiplied.
    pub fn painted(path: &Path, pixels: impl Into<DynamicImage>) -> Self {
        let pixels = pixels.into();
        let pixels =
            eight_bit(if pixels.as_bytes().is_empty() { DynamicImage::new_rgba8(1, 1) } else { pixels });
        let file = as_png(&pixels);
        Self {
            path: path.to_owned(),
            stored_dimensions: (pixels.width(), pixels.height()),
            orientation: Orientation::NoTransforms,
            dpi: None,
            digest: checksum(&file),
            stored: Stored::Plain(ImageFile::Png(file.into())),
            has_transparency: pixels.color().has_alpha(),
            is_painted: true,
        }
    }

    fn from_bytes(path: &Path, format: ImageFormat, bytes: &Arc<Vec<u8>>) -> Result<Self> {
        let mut decoder = decoder(format, bytes)?;
        let stored_dimensions = decoder.dimensions();
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        let dpi = density::for_print(format, bytes, decoder.exif_metadata().ok().flatten().as_deref());
        // Decoding a photo takes longer than a whole build, and only raster and press output need it.
        let (stored, has_transparency) = if format == ImageFormat::Jpeg {
            let cut_short = || damaged(format, "it is cut short or garbled");
            let jpeg::Stripped { bytes, components } = jpeg::strip(bytes).ok_or_else(cut_short)?;
            let bytes = if matches!(components, 1 | 3) { bytes } else { as_rgb_jpeg(decoder)? };
            (Stored::Plain(ImageFile::Jpeg { bytes: bytes.into(), grey: components == 1 }), false)
        } else {
            let color = decoder.color_type();
            let is_plain = format == ImageFormat::Png
                && color.bytes_per_pixel() == color.channel_count()
                && orientation == Orientation::NoTransforms;
            let stored = match is_plain {
                true => Stored::Plain(ImageFile::Png(bytes.clone())),
                false => Stored::Other(format, bytes.clone()),
            };
            (stored, eight_bit(decode(format, decoder)?).color().has_alpha())
        };
        let (path, digest) = (path.to_owned(), checksum(bytes));
        Ok(Self {
            path,
            stored_dimensions,
            orientation,
            stored,
            dpi,
            digest,
            has_transparency,
            is_painted: false,
        })
    }

    /// Its printed size, upright, if the file states a resolution that is meant for print.
    pub fn own_size(&self) -> Option<Size> {
        let ([across, down], (columns, rows)) = (self.dpi?, self.stored_dimensions);
        let size = Size::new(Mm::inches(f64::from(columns) / across), Mm::inches(f64::from(rows) / down));
        Some(if self.is_on_its_side() { size.swapped() } else { size })
    }

    /// Changes with the file's contents.
    pub fn digest(&self) -> u32 {
        self.digest
    }

    /// Whether it comes from a drawing, so that its resolution and its colours are of trikit's making.
    pub fn is_painted(&self) -> bool {
        self.is_painted
    }

    /// A PNG or JPEG file of the stored pixels, as a `data:` URL has it.
    pub fn plain_file(&self) -> Result<ImageFile> {
        match &self.stored {
            Stored::Plain(file) => Ok(file.clone()),
            Stored::Other(..) => Ok(ImageFile::Png(as_png(&self.pixels()?).into())),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Width and height in pixels, as seen upright.
    pub fn dimensions(&self) -> (u32, u32) {
        let (width, height) = self.stored_dimensions;
        if self.is_on_its_side() { (height, width) } else { (width, height) }
    }

    /// As in EXIF's last four orientations.
    fn is_on_its_side(&self) -> bool {
        self.orientation.to_exif() > 4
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
        if let Stored::Plain(file) = &self.stored { Some(file) } else { None }
    }

    /// Whether any pixel is less than opaque.
    pub fn has_transparency(&self) -> bool {
        self.has_transparency
    }

    /// As stored, at eight bits a channel, with alpha only if it is used. Each call decodes them anew.
    pub fn pixels(&self) -> Result<DynamicImage> {
        let (format, bytes) = match &self.stored {
            Stored::Plain(ImageFile::Jpeg { bytes, .. }) => (ImageFormat::Jpeg, bytes),
            Stored::Plain(ImageFile::Png(bytes)) => (ImageFormat::Png, bytes),
            Stored::Other(format, bytes) => (*format, bytes),
        };
        let pixels = decoder(format, bytes).and_then(|decoder| decode(format, decoder));
        pixels.map(eight_bit).map_err(|error| error.in_file(&self.path))
    }

    /// RGBA bytes with premultiplied alpha, averaged down to at most `wanted` stored columns and rows.
    pub fn premultiplied(&self, wanted: (u32, u32)) -> Result<image::RgbaImage> {
        let mut pixels = self.pixels()?;
        // Before averaging, or the colour of invisible pixels would seep into the edges.
        if self.has_transparency() {
            let mut rgba = pixels.into_rgba8();
            for [color @ .., alpha] in rgba.as_chunks_mut::<4>().0 {
                *color = color.map(|level| ((u16::from(level) * u16::from(*alpha) + 127) / 255) as u8);
            }
            pixels = rgba.into();
        }
        let (width, height) = (wanted.0.clamp(1, pixels.width()), wanted.1.clamp(1, pixels.height()));
        // Whole pixels average quickly but unevenly, so a proper filter takes the last step.
        if pixels.width() / 3 > width && pixels.height() / 3 > height {
            pixels = pixels.thumbnail_exact(width * 2, height * 2);
        }
        if (width, height) != (pixels.width(), pixels.height()) {
            pixels = pixels.resize_exact(width, height, image::imageops::Triangle);
        }
        Ok(pixels.into_rgba8())
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Image({}, {:?})", self.path.display(), self.dimensions())
    }
}

fn checksum(file: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(file);
    crc.sum()
}
