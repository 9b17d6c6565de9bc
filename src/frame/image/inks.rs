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
    /// What trikit has painted in grey, or made grey, takes black ink alone, like the flat greys beside it.
    pub fn needs_press_profile(&self) -> bool {
        let is_black_only = self.origin != Origin::File && self.is_grey();
        !is_black_only && !self.is_cmyk() && self.painted_inks.is_none()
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

/// Converts CMYK that has no profile. Image editors take it to be for SWOP, the usual American press, so this
/// mixes the colours of that press's solid inks by the share of the paper that each covers.
pub fn guessed_srgb(inks: &RgbaImage) -> image::RgbImage {
    // Bare paper, cyan, magenta and both; then each of those under yellow.
    const SOLIDS: [u32; 8] = [0xFFFFFF, 0x00AEEF, 0xEC008C, 0x2E3092, 0xFFF200, 0x00A650, 0xED1C24, 0x363639];
    const BLACK: u32 = 0x231F20;
    let mix = |from: f32, to: f32, share: f32| from + (to - from) * share;
    let shown = |inks: &[u8; 4]| {
        let [cyan, magenta, yellow, black] = inks.map(|ink| f32::from(ink) / 255.0);
        [16, 8, 0].map(|shift| {
            let level = |color: u32| f32::from((color >> shift) as u8);
            let with_cyan = |at: usize| mix(level(SOLIDS[at]), level(SOLIDS[at + 1]), cyan);
            let with_magenta = |at| mix(with_cyan(at), with_cyan(at + 2), magenta);
            let color = mix(with_magenta(0), with_magenta(4), yellow);
            (color * mix(1.0, level(BLACK) / 255.0, black) + 0.5) as u8
        })
    };
    let rgb = inks.as_chunks().0.iter().flat_map(shown).collect();
    image::RgbImage::from_raw(inks.width(), inks.height(), rgb).expect("each pixel has its colour")
}
