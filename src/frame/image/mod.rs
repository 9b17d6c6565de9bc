//! Holds a raster image, and converts it to sRGB or to CMYK when its pixels are needed.

mod codecs;
mod corners;
mod density;
mod exif;
mod formats;
mod icc;
mod inks;
mod metadata;
mod png_color;
mod press_profile;
mod profile;
mod reading;
mod samples;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use image::metadata::Orientation;
use image::{DynamicImage, ImageFormat, RgbaImage};

use self::codecs::{as_jpeg, as_png, decode, decode_inks};
pub use self::inks::Inks;
pub use self::metadata::png_chunks;
pub use self::press_profile::PressProfile;
use self::profile::{Channels, Profile};
use self::samples::{averaged, eight_bit};
use crate::checksum::crc32;
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::{Mm, Rect, Size, Transform};
use crate::hash::Digest;
use crate::world::MEGABYTE;

/// A PNG, JPEG, WebP or TIFF picture.
///
/// It stays compressed, since a deck may have hundreds. Its pixels are never rotated: they keep the
/// orientation in which they are stored, and [`Image::placement`] turns them upright.
pub struct Image {
    path: PathBuf,
    stored_dimensions: (u32, u32),
    orientation: Orientation,
    format: ImageFormat,
    bytes: Arc<Vec<u8>>,
    /// Whether `bytes` is a PNG or JPEG in sRGB with no metadata, and so can be embedded as it is.
    is_embeddable: bool,
    channels: Channels,
    /// `None` for an sRGB picture, and for a CMYK picture that has no profile.
    profile: Option<Arc<Profile>>,
    /// The CMYK version of a painted picture, stored in the four channels of a PNG.
    painted_inks: Option<Vec<u8>>,
    /// The resolution across and down, as stored, if the file states one that is meant for print.
    dpi: Option<[f64; 2]>,
    digest: Digest,
    checksum: u32,
    has_transparency: bool,
    /// Whether it shows a card with round corners. It is `None` if its pixels have not been looked at.
    is_rounded: Option<bool>,
    origin: Origin,
    warnings: Vec<Diagnostic>,
}

#[derive(Clone, Copy, PartialEq, Hash)]
enum Origin {
    File,
    /// A user's file that trikit has made grey.
    FileInGrey,
    /// Rasterised from a drawing.
    Painted,
}

/// A JPEG or PNG file in sRGB with no metadata, which every viewer shows alike.
#[derive(Clone)]
pub enum ImageFile {
    Jpeg { bytes: Arc<Vec<u8>>, grey: bool },
    Png(Arc<Vec<u8>>),
}

impl ImageFile {
    /// Encodes 8-bit pixels: as JPEG if `lossy` and they have no alpha channel, and otherwise as PNG.
    pub fn of(pixels: &DynamicImage, lossy: bool) -> Self {
        if lossy && !pixels.has_alpha() {
            Self::Jpeg { bytes: as_jpeg(pixels).into(), grey: !pixels.color().has_color() }
        } else {
            Self::Png(as_png(pixels).into())
        }
    }

    pub fn bytes(&self) -> &Arc<Vec<u8>> {
        let (Self::Jpeg { bytes, .. } | Self::Png(bytes)) = self;
        bytes
    }

    pub fn with_comment(&self, text: &str) -> Vec<u8> {
        match self {
            Self::Jpeg { bytes, .. } => metadata::jpeg_with_comment(bytes, text),
            Self::Png(bytes) => metadata::png_with_comment(bytes, text),
        }
    }
}

impl Image {
    pub const MAX_MEGAPIXELS: u64 = 100;
    /// More than the largest picture takes without any compression.
    pub const MAX_FILE_BYTES: u64 = 1024 * MEGABYTE;

    /// Wraps pixels that trikit has rasterised from the drawing at `path`. Their alpha is not premultiplied.
    pub fn painted(path: &Path, pixels: impl Into<DynamicImage>) -> Self {
        let pixels = pixels.into();
        let pixels = if pixels.as_bytes().is_empty() { DynamicImage::new_rgba8(1, 1) } else { pixels };
        Self::of_pixels(path, &eight_bit(pixels), false)
    }

    /// Wraps the pixels of a picture in the PDF at `path`. They are stored as a JPEG if they are `lossy` already.
    pub fn decoded(path: &Path, pixels: &DynamicImage, lossy: bool) -> Self {
        Self { origin: Origin::File, ..Self::of_pixels(path, pixels, lossy) }
    }

    /// A JPEG in the PDF at `path`, where its own profile and orientation do not count.
    pub fn stored_jpeg(path: &Path, bytes: &Arc<Vec<u8>>) -> Option<Self> {
        let image = Self::embedded(path, bytes)
            .ok()
            .filter(|it| it.is_jpeg() && !it.is_cmyk() && it.warnings.is_empty())?;
        let is_embeddable = metadata::strip_jpeg(&image.bytes).is_ok();
        Some(Self {
            orientation: Orientation::NoTransforms,
            profile: None,
            is_embeddable,
            is_rounded: Some(false),
            ..image
        })
    }

    /// Gives an opaque, painted picture the exact CMYK values in which a press is to print it.
    pub fn with_inks(self, inks: RgbaImage) -> Self {
        let inks = as_png(&inks.into());
        Self { digest: Digest::of((self.digest, &inks)), painted_inks: Some(inks), ..self }
    }

    fn of_pixels(path: &Path, pixels: &DynamicImage, lossy: bool) -> Self {
        let file = ImageFile::of(pixels, lossy);
        Self {
            path: path.to_owned(),
            stored_dimensions: (pixels.width(), pixels.height()),
            orientation: Orientation::NoTransforms,
            format: if matches!(file, ImageFile::Png(_)) { ImageFormat::Png } else { ImageFormat::Jpeg },
            bytes: file.bytes().clone(),
            is_embeddable: true,
            channels: if pixels.color().has_color() { Channels::Rgb } else { Channels::Grey },
            profile: None,
            painted_inks: None,
            dpi: None,
            digest: Digest::of((Origin::Painted, path, file.bytes())),
            checksum: crc32([&file.bytes()[..]]),
            has_transparency: pixels.has_alpha(),
            is_rounded: Some(false),
            origin: Origin::Painted,
            warnings: Vec::new(),
        }
    }

    /// A copy in which each pixel is the grey of the same luminance. A press prints it in black ink alone.
    pub fn in_grey(&self) -> Result<Self> {
        Ok(Self {
            orientation: self.orientation,
            dpi: self.dpi,
            digest: Digest::of((Origin::FileInGrey, self.digest)),
            origin: if self.is_painted() { Origin::Painted } else { Origin::FileInGrey },
            ..Self::of_pixels(&self.path, &samples::greyed(self.pixels()?), self.is_jpeg())
        })
    }

    /// Its printed size, upright, if the file states a resolution that is meant for print.
    pub fn own_size(&self) -> Option<Size> {
        let [across, down] = self.dpi?;
        let (columns, rows) = self.stored_dimensions;
        let size = Size::new(Mm::inches(f64::from(columns) / across), Mm::inches(f64::from(rows) / down));
        Some(if self.is_on_its_side() { size.swapped() } else { size })
    }

    /// The same for the same picture in the same file. The path counts, since warnings name it.
    pub fn digest(&self) -> Digest {
        self.digest
    }

    /// The CRC-32 of its file.
    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    /// Whether trikit rasterised it from a drawing, and so chose its resolution and colours.
    pub fn is_painted(&self) -> bool {
        self.origin == Origin::Painted
    }

    /// The misprints that come from its file.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// Whether it is CMYK and has no profile, so that the press that it was made for is a guess.
    pub fn has_unknown_inks(&self) -> bool {
        self.is_cmyk() && self.profile.is_none()
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Width and height in pixels, as seen upright.
    pub fn dimensions(&self) -> (u32, u32) {
        let (width, height) = self.stored_dimensions;
        if self.is_on_its_side() { (height, width) } else { (width, height) }
    }

    /// Whether it is stored a quarter turn from upright, as in EXIF's orientations 5 to 8.
    fn is_on_its_side(&self) -> bool {
        self.orientation.to_exif() > 4
    }

    pub fn stored_dimensions(&self) -> (u32, u32) {
        self.stored_dimensions
    }

    /// Maps the unit square of the stored pixels, with y downwards,
    /// onto `rect` so that the picture is upright.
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

    /// Whether any pixel is less than opaque.
    pub fn has_transparency(&self) -> bool {
        self.has_transparency
    }

    pub fn is_grey(&self) -> bool {
        self.channels == Channels::Grey
    }

    pub fn is_jpeg(&self) -> bool {
        self.format == ImageFormat::Jpeg
    }

    /// The picture's own file, if it can be embedded as it is.
    pub fn file(&self) -> Option<ImageFile> {
        if !self.is_embeddable {
            None
        } else if self.is_jpeg() {
            Some(ImageFile::Jpeg { bytes: self.bytes.clone(), grey: self.is_grey() })
        } else {
            Some(ImageFile::Png(self.bytes.clone()))
        }
    }

    /// Its own file if that can be embedded.
    /// Otherwise it is encoded again: a JPEG as JPEG, and the rest as PNG.
    pub fn embeddable_file(&self) -> Result<ImageFile> {
        match self.file() {
            Some(file) => Ok(file),
            None => Ok(ImageFile::of(&self.pixels()?, self.is_jpeg())),
        }
    }

    /// Decodes it to 8-bit sRGB, in its stored orientation. There is an alpha channel only if it is used.
    pub fn pixels(&self) -> Result<DynamicImage> {
        let format = self.format;
        let bytes = &self.bytes;
        let pixels = match (self.is_cmyk(), &self.profile) {
            (true, Some(profile)) => {
                decode_inks(format, bytes).map(|cmyk| profile.inks_in_srgb(&cmyk).into())
            }
            (true, None) => decode_inks(format, bytes).map(|cmyk| inks::guessed_srgb(&cmyk).into()),
            (false, Some(profile)) => decode(format, bytes).map(|pixels| profile.in_srgb(pixels)),
            (false, None) => decode(format, bytes).map(eight_bit),
        };
        pixels.map_err(|error| error.in_file(&self.path))
    }

    /// [`Image::pixels`], averaged down to at most `wanted` stored columns and rows.
    pub fn reduced(&self, wanted: (u32, u32)) -> Result<DynamicImage> {
        Ok(samples::reduced(self.pixels()?, wanted))
    }

    /// Like [`Image::reduced`] for each of several sizes, but decodes the picture only once.
    pub fn reduced_to_each(&self, sizes: &[(u32, u32)]) -> Result<impl Iterator<Item = DynamicImage>> {
        let widest = sizes.iter().map(|size| size.0).fold(1, u32::max);
        let tallest = sizes.iter().map(|size| size.1).fold(1, u32::max);
        let largest = self.reduced((widest, tallest))?;
        Ok(sizes.iter().map(move |size| samples::reduced(largest.clone(), *size)))
    }

    /// Like [`Image::reduced`], but in RGBA with premultiplied alpha.
    pub fn premultiplied(&self, wanted: (u32, u32)) -> Result<RgbaImage> {
        let pixels = self.pixels()?;
        let pixels =
            if pixels.has_alpha() { samples::premultiplied(pixels.into_rgba8()).into() } else { pixels };
        Ok(averaged(pixels, wanted).into_rgba8())
    }
}

impl std::fmt::Debug for Image {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Image({}, {:?})", self.path.display(), self.dimensions())
    }
}

#[cfg(test)]
mod tests;
