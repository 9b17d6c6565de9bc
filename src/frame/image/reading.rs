//! Opens a picture's file, reads its header and metadata, and strips what should not be passed on.

use std::path::Path;
use std::sync::Arc;

use image::metadata::Orientation;
use image::{ExtendedColorType, ImageDecoder, ImageFormat};
use moxcms::ColorProfile;

use super::codecs::{
    check_header, decode, decode_inks, decoder, has_more_pictures, is_cmyk_jpeg, tiff_profile,
};
use super::exif::Exif;
use super::metadata::{NotEmbeddable, overstates_webp_metadata, strip_jpeg, strip_png};
use super::profile::{Channels, Profile};
use super::samples::eight_bit;
use super::{Image, Origin, corners, density, formats, png_color};
use crate::checksum::crc32;
use crate::diagnostic::{Diagnostic, Result};
use crate::hash::Digest;
use crate::world::World;

/// This much of a file is enough to tell its format, and the size of a PNG.
const HEAD_BYTES: u64 = 32;

impl Image {
    /// Reads a PNG, JPEG, WebP or TIFF file, whatever its name says.
    pub fn load(world: &dyn World, path: &Path) -> Result<Self> {
        let load = || {
            let format = check_header(&world.head(path, HEAD_BYTES)?)?;
            Self::from_bytes(path, format, &world.large_bytes(path, Self::MAX_FILE_BYTES)?)
        };
        load().map_err(|error| error.in_file(path))
    }

    /// Whether the file begins as one that [`Image::load`] reads.
    pub fn is_at(world: &dyn World, path: &Path) -> bool {
        world.head(path, HEAD_BYTES).is_ok_and(|head| formats::readable(&head).is_some())
    }

    /// Reads a picture that is embedded in the drawing at `path`.
    pub fn embedded(path: &Path, bytes: &Arc<Vec<u8>>) -> Result<Self> {
        check_header(bytes)
            .and_then(|format| Self::from_bytes(path, format, bytes))
            .map_err(|error| error.in_file(path))
    }

    fn from_bytes(path: &Path, format: ImageFormat, file: &Arc<Vec<u8>>) -> Result<Self> {
        let mut header = decoder(format, file)?;
        let mut warnings = Vec::new();
        let mut misprint = |message: String, hint| {
            warnings.push(Diagnostic::new(message).in_file(path).hint(hint).misprint());
        };
        let color = header.color_type();
        let channels = match header.original_color_type() {
            ExtendedColorType::Cmyk8 | ExtendedColorType::Cmyk16 => Channels::Cmyk,
            _ if format == ImageFormat::Jpeg && is_cmyk_jpeg(file) => Channels::Cmyk,
            _ if color.has_color() => Channels::Rgb,
            _ => Channels::Grey,
        };
        let stripped = match format {
            ImageFormat::Jpeg => strip_jpeg(file),
            ImageFormat::Png => Ok(strip_png(file)),
            _ => Err(NotEmbeddable::Unusual),
        };
        if matches!(stripped, Err(NotEmbeddable::CutShort)) {
            let message = "this JPEG file is cut short, so part of the picture is lost";
            misprint(message.to_owned(), "copy or download it again");
        }
        if has_more_pictures(format, file) {
            let message =
                "this file holds several pictures, as pages or as an animation, and only one can print";
            misprint(message.to_owned(), "save each picture that you want as a file of its own");
        }

        let has_damaged_metadata = format == ImageFormat::WebP && overstates_webp_metadata(file);
        if has_damaged_metadata {
            let message =
                "the metadata of this picture is damaged, so its colours and which way is up are not known";
            misprint(message.to_owned(), "copy or download it again");
        }
        let (exif, orientation) = if has_damaged_metadata {
            (Vec::new(), None)
        } else {
            (header.exif_metadata().ok().flatten().unwrap_or_default(), header.orientation().ok())
        };
        let exif = Exif(if format == ImageFormat::Tiff { file } else { &exif });
        let embedded = match format {
            ImageFormat::Tiff => tiff_profile(file),
            _ if has_damaged_metadata => None,
            _ => header.icc_profile().ok().flatten(),
        };
        let profile = match embedded {
            Some(profile) => Profile::embedded(&profile, channels),
            None if stripped.as_ref().is_ok_and(|stripped| stripped.had_profile) => {
                Err("is damaged".to_owned())
            }
            None if format == ImageFormat::Png => png_color::profile_of(file),
            None if channels == Channels::Rgb && exif.is_adobe_rgb() => {
                Profile::of_rgb(ColorProfile::new_adobe_rgb(), Digest::of("Adobe RGB"))
            }
            None => Ok(None),
        };
        let profile = profile.unwrap_or_else(|fault| {
            let message =
                format!("the colour profile of this picture {fault}, so its colours would be wrong");
            misprint(message, "export the picture again, as sRGB");
            None
        });

        let is_stripped = stripped.is_ok();
        let bytes = stripped.map_or_else(|_| file.clone(), |stripped| stripped.bytes.into());
        let pixels = match channels {
            // Decoding a photo takes longer than a whole build, and only raster and press output need it.
            _ if format == ImageFormat::Jpeg && is_stripped => None,
            Channels::Cmyk => decode_inks(format, &bytes).map(|_| None)?,
            _ => Some(eight_bit(decode(format, &bytes)?)),
        };
        let is_8_bit = color.bytes_per_pixel() == color.channel_count();
        Ok(Self {
            path: path.to_owned(),
            stored_dimensions: header.dimensions(),
            orientation: orientation.unwrap_or(Orientation::NoTransforms),
            dpi: density::for_print(format, file, exif),
            digest: Digest::of((Origin::File, path, file)),
            checksum: crc32([&file[..]]),
            is_embeddable: is_stripped && is_8_bit && profile.is_none() && channels != Channels::Cmyk,
            origin: Origin::File,
            painted_inks: None,
            format,
            bytes,
            channels,
            profile,
            has_transparency: pixels.as_ref().is_some_and(|pixels| pixels.has_alpha()),
            is_rounded: pixels.map(|pixels| corners::radii(&pixels).is_some()),
            warnings,
        })
    }
}
