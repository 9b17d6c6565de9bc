//! A picture as a press prints it.

use image::RgbaImage;

use super::codecs::{decode, decode_inks};
use super::profile::Channels;
use super::samples::{averaged, eight_bit, reduced};
use super::{Image, Origin, PressProfile};
use crate::diagnostic::Result;
use crate::frame::Rgb;

pub struct Inks {
    /// Cyan, magenta, yellow and black in the place of RGBA, from 0 for none.
    pub samples: RgbaImage,
    /// For each pixel, if any is less than opaque.
    pub alpha: Option<Vec<u8>>,
}

impl Image {
    pub fn is_cmyk(&self) -> bool {
        self.channels == Channels::Cmyk
    }

    /// Whether its inks are up to the press's profile. What trikit has painted or made grey goes by
    /// [`Rgb::ink_shares`], as the flat colours beside it do.
    pub fn needs_press_profile(&self) -> bool {
        self.origin == Origin::File && !self.is_cmyk()
    }

    /// Averaged down to at most `wanted` stored columns and rows. A CMYK picture keeps its own.
    pub fn inks(&self, wanted: (u32, u32), press: Option<&PressProfile>) -> Result<Inks> {
        self.separated(wanted, press.filter(|_| self.needs_press_profile()))
            .map_err(|error| error.in_file(&self.path))
    }

    fn separated(&self, wanted: (u32, u32), press: Option<&PressProfile>) -> Result<Inks> {
        let own = match &self.painted_inks {
            Some(file) => Some(decode(image::ImageFormat::Png, file)?),
            None if self.is_cmyk() => Some(decode_inks(self.format, &self.bytes)?.into()),
            None => None,
        };
        if let Some(own) = own {
            return Ok(Inks { samples: averaged(own, wanted).into_rgba8(), alpha: None });
        }
        let profile = self.profile.as_ref().filter(|profile| !profile.has_coarse_shadows());
        let (pixels, separation) = match press.zip(profile).and_then(|(press, it)| press.separation_of(it)) {
            Some(direct) => (eight_bit(decode(self.format, &self.bytes)?), Some(direct)),
            None => (self.pixels()?, press.map(|press| press.from_srgb.clone())),
        };
        let mut samples = reduced(pixels, wanted).into_rgba8();
        let alpha = self.has_transparency.then(|| samples.iter().skip(3).step_by(4).copied().collect());
        for part in samples.as_chunks_mut::<4>().0.chunks_mut(1 << 14) {
            // Drawings are mostly runs of one colour, and one pixel of each will do.
            let runs: Vec<&mut [[u8; 4]]> = part.chunk_by_mut(|a, b| a == b).collect();
            let colors: Vec<[u8; 3]> = runs.iter().map(|run| [run[0][0], run[0][1], run[0][2]]).collect();
            let mut inks = vec![[0; 4]; colors.len()];
            if let Some(separation) = &separation {
                let done = separation.transform(colors.as_flattened(), inks.as_flattened_mut());
                done.expect("each colour has room for its inks");
            }
            for ((run, color), inks) in runs.into_iter().zip(colors).zip(inks) {
                // Rounding in a profile must not leave a tint on bare paper.
                let by_formula = separation.is_none() || color == [u8::MAX; 3];
                run.fill(if by_formula {
                    Rgb(color).ink_shares().map(|it| (it * 255.0 + 0.5) as u8)
                } else {
                    inks
                });
            }
        }
        Ok(Inks { samples, alpha })
    }
}

/// The plain formula for inks that have no profile: each takes its share of one primary, and black of all.
pub fn guessed_srgb(inks: &RgbaImage) -> image::RgbImage {
    let shown = |[colors @ .., black]: &[u8; 4]| {
        colors.map(|ink| ((u16::from(!ink) * u16::from(!black) + 127) / 255) as u8)
    };
    let rgb = inks.as_chunks().0.iter().flat_map(shown).collect();
    image::RgbImage::from_raw(inks.width(), inks.height(), rgb).expect("each pixel has its colour")
}
