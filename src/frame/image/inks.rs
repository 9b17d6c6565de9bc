//! Separates a picture into the four inks of a press.

use image::RgbaImage;

use super::codecs::{decode, decode_inks};
use super::press_profile::Separation;
use super::profile::Channels;
use super::samples::{averaged, eight_bit, reduced};
use super::{Image, Origin, PressProfile};
use crate::diagnostic::Result;
use crate::frame::Rgb;

pub struct Inks {
    /// Cyan, magenta, yellow and black take the place of RGBA, and 0 means no ink.
    pub samples: RgbaImage,
    /// Each pixel's opacity, if the picture has any transparency.
    pub alpha: Option<Vec<u8>>,
}

impl Image {
    pub fn is_cmyk(&self) -> bool {
        self.channels == Channels::Cmyk
    }

    /// Whether it should be converted to CMYK through the press's profile.
    ///
    /// What trikit has painted or made grey is converted by [`Rgb::ink_shares`], to match the flat colours
    /// beside it.
    pub fn needs_press_profile(&self) -> bool {
        self.origin == Origin::File && !self.is_cmyk()
    }

    /// Converts it to CMYK, averaged down to at most `wanted` columns and rows.
    /// A CMYK picture keeps its inks.
    pub fn inks(&self, wanted: (u32, u32), press: Option<&PressProfile>) -> Result<Inks> {
        let press = press.filter(|_| self.needs_press_profile());
        self.separated(wanted, press).map_err(|error| error.in_file(&self.path))
    }

    fn separated(&self, wanted: (u32, u32), press: Option<&PressProfile>) -> Result<Inks> {
        let own_inks = match &self.painted_inks {
            Some(file) => Some(decode(image::ImageFormat::Png, file)?),
            None if self.is_cmyk() => Some(decode_inks(self.format, &self.bytes)?.into()),
            None => None,
        };
        if let Some(inks) = own_inks {
            return Ok(Inks { samples: averaged(inks, wanted).into_rgba8(), alpha: None });
        }
        let profile = self.profile.as_ref().filter(|profile| !profile.has_coarse_shadows());
        let direct = press.zip(profile).and_then(|(press, profile)| press.separation_of(profile));
        let (pixels, separation) = match direct {
            Some(direct) => (eight_bit(decode(self.format, &self.bytes)?), Some(direct)),
            None => (self.pixels()?, press.map(|press| press.from_srgb.clone())),
        };
        let mut samples = reduced(pixels, wanted).into_rgba8();
        let alpha = self.has_transparency.then(|| samples.iter().skip(3).step_by(4).copied().collect());
        for pixels in samples.as_chunks_mut::<4>().0.chunks_mut(1 << 14) {
            separate(pixels, separation.as_ref());
        }
        Ok(Inks { samples, alpha })
    }
}

/// Turns RGBA pixels into CMYK in place: by `separation` if there is one, and otherwise by formula.
fn separate(pixels: &mut [[u8; 4]], separation: Option<&Separation>) {
    // Drawings are mostly runs of one colour, so only one pixel of each run is converted.
    let runs: Vec<&mut [[u8; 4]]> = pixels.chunk_by_mut(|a, b| a == b).collect();
    let colors: Vec<[u8; 3]> = runs.iter().map(|run| [run[0][0], run[0][1], run[0][2]]).collect();
    let mut inks = vec![[0; 4]; colors.len()];
    if let Some(separation) = separation {
        let done = separation.transform(colors.as_flattened(), inks.as_flattened_mut());
        done.expect("each colour has room for its inks");
    }
    for ((run, color), inks) in runs.into_iter().zip(colors).zip(inks) {
        // White always goes by formula, since rounding in a profile could leave a tint on bare paper.
        if separation.is_none() || color == [u8::MAX; 3] {
            run.fill(Rgb(color).ink_shares().map(|share| (share * 255.0 + 0.5) as u8));
        } else {
            run.fill(inks);
        }
    }
}

/// Converts CMYK that has no profile: each coloured ink darkens one primary, and black darkens all three.
pub fn guessed_srgb(inks: &RgbaImage) -> image::RgbImage {
    let shown = |[colors @ .., black]: &[u8; 4]| {
        colors.map(|ink| ((u16::from(!ink) * u16::from(!black) + 127) / 255) as u8)
    };
    let rgb = inks.as_chunks().0.iter().flat_map(shown).collect();
    image::RgbImage::from_raw(inks.width(), inks.height(), rgb).expect("each pixel has its colour")
}
