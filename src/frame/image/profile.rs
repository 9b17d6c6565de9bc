//! Converts a picture's samples to sRGB through its colour profile.

use std::sync::{Arc, LazyLock};

use image::{DynamicImage, RgbImage, RgbaImage};
use moxcms::{ColorProfile, DataColorSpace, Layout, Transform8BitExecutor};

use super::icc;
use super::samples::{eight_bit, from_linear, to_linear};
use crate::hash::{Cache, Digest};

const WHOLE_PIXELS: &str = "both sides have the same number of whole pixels";
/// The perceptual black of ICC version 4, as a share of white.
const REFERENCE_BLACK: f32 = 0.003_473;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Channels {
    Grey,
    Rgb,
    Cmyk,
}

pub struct Profile {
    pub(super) source: ColorProfile,
    /// The digest of whatever `source` was made from.
    pub(super) digest: Digest,
    to_srgb: Arc<Transform8BitExecutor>,
    /// The black point compensation for CMYK: a new value for each sRGB level.
    compensation: [u8; 256],
}

/// It is `None` if the profile amounts to sRGB. An error completes the sentence "This profile …".
pub type ParsedProfile = Result<Option<Arc<Profile>>, String>;

impl Profile {
    /// Parses the profile in a picture.
    /// Each is parsed once, since a deck's hundreds of photos mostly share one.
    pub fn embedded(bytes: &[u8], channels: Channels) -> ParsedProfile {
        static KNOWN: LazyLock<Cache<Digest, ParsedProfile>> = LazyLock::new(Cache::default);
        let digest = Digest::of((bytes, channels));
        KNOWN.get_or_wait(digest, || Self::read(bytes, channels, digest))
    }

    fn read(bytes: &[u8], channels: Channels, digest: Digest) -> ParsedProfile {
        let source = icc::read(bytes, |profile| &profile.lut_a_to_b_perceptual)?;
        match (source.color_space, channels) {
            (DataColorSpace::Rgb, Channels::Rgb | Channels::Grey) => Self::of_rgb(source, digest),
            (DataColorSpace::Cmyk, Channels::Cmyk) => {
                Self::of_inks(source, digest, icc::major_version(bytes) >= 4)
            }
            (DataColorSpace::Gray, Channels::Grey) if source.pcs == DataColorSpace::Xyz => {
                Self::of_rgb(with_curve(source.gray_trc), digest)
            }
            (DataColorSpace::Gray, Channels::Grey) => Err("is of a kind that trikit cannot apply".to_owned()),
            // A program that converts a picture may leave its old profile in it. Every viewer passes over that.
            _ => Ok(None),
        }
    }

    fn new(source: ColorProfile, digest: Digest, layout: Layout) -> Result<Self, String> {
        let to_srgb = source
            .create_transform_8bit(layout, &ColorProfile::new_srgb(), Layout::Rgb, icc::options())
            .map_err(|_| "is damaged, or of a kind that trikit cannot apply")?;
        Ok(Self { source, digest, to_srgb, compensation: std::array::from_fn(|level| level as u8) })
    }

    pub fn of_rgb(source: ColorProfile, digest: Digest) -> ParsedProfile {
        let profile = Self::new(source, digest, Layout::Rgb)?;
        profile.check_white_and_black(&[u8::MAX; 3], &[0; 3])?;
        let levels = [0, 24, 64, 128, 192, 255];
        let test_colors = levels.map(|red| levels.map(|green| levels.map(|blue| [red, green, blue])));
        let test_colors = test_colors.as_flattened().as_flattened().as_flattened();
        // The many profiles of sRGB differ in their rounding,
        // most of all in a dark channel beside a bright one.
        let is_same = |(a, b): (&u8, u8)| a.abs_diff(b) <= 1 || (to_linear(*a) - to_linear(b)).abs() < 0.002;
        let is_srgb = test_colors.iter().zip(profile.converted(test_colors, 3)).all(is_same);
        Ok((!is_srgb).then(|| profile.into()))
    }

    /// Adds black point compensation, as Little CMS and Photoshop do.
    /// Without it, black ink shows as dull grey.
    fn of_inks(source: ColorProfile, digest: Digest, has_reference_black: bool) -> ParsedProfile {
        let mut profile = Self::new(source, digest, Layout::Rgba)?;
        let darkest = profile.check_white_and_black(&[0; 4], &[u8::MAX; 4])?;
        let black = if has_reference_black { REFERENCE_BLACK } else { darkest };
        profile.compensation = profile
            .compensation
            .map(|level| from_linear(((to_linear(level) - black) / (1.0 - black)).max(0.0)));
        Ok(Some(profile.into()))
    }

    /// Refuses a profile that parses but ruins white or black. Returns the luminance that it gives to black.
    fn check_white_and_black(&self, white: &[u8], black: &[u8]) -> Result<f32, String> {
        let [white, black] = [white, black].map(|pixel| self.converted(pixel, pixel.len()));
        let black = crate::frame::Rgb([black[0], black[1], black[2]]).luminance() as f32;
        let is_sound = white.iter().all(|level| *level > 200) && black < 0.2;
        if is_sound { Ok(black) } else { Err("is damaged".to_owned()) }
    }

    fn converted(&self, samples: &[u8], channels: usize) -> Vec<u8> {
        let mut rgb = vec![0; samples.len() / channels * 3];
        self.to_srgb.transform(samples, &mut rgb).expect(WHOLE_PIXELS);
        rgb
    }

    /// Whether 8-bit samples in this profile would band in the shadows, as they do with linear light.
    pub fn has_coarse_shadows(&self) -> bool {
        self.converted(&[64; 3], 3)[1] > 100
    }

    pub fn inks_in_srgb(&self, inks: &RgbaImage) -> RgbImage {
        let mut rgb = self.converted(inks, 4);
        for level in &mut rgb {
            *level = self.compensation[*level as usize];
        }
        RgbImage::from_raw(inks.width(), inks.height(), rgb).expect(WHOLE_PIXELS)
    }

    /// Converts to 8-bit sRGB. A grey picture stays grey, and alpha is kept.
    pub fn in_srgb(&self, pixels: DynamicImage) -> DynamicImage {
        let color = pixels.color();
        let srgb = ColorProfile::new_srgb();
        let transform_16bit = if color.bytes_per_pixel() > color.channel_count() {
            self.source.create_transform_16bit(Layout::Rgba, &srgb, Layout::Rgba, icc::options()).ok()
        } else {
            None
        };
        let converted: DynamicImage = match transform_16bit {
            Some(transform) => {
                let mut pixels = pixels.into_rgba16();
                for part in pixels.chunks_mut(1 << 16) {
                    let samples = part.to_vec();
                    transform.transform(&samples, part).expect(WHOLE_PIXELS);
                }
                pixels.into()
            }
            None if color.has_alpha() => {
                let rgb = self.converted(&pixels.to_rgb8(), 3);
                let mut pixels = pixels.into_rgba8();
                for (pixel, converted) in pixels.as_chunks_mut::<4>().0.iter_mut().zip(rgb.as_chunks::<3>().0)
                {
                    let [color @ .., _] = pixel;
                    *color = *converted;
                }
                pixels.into()
            }
            None => {
                let width = pixels.width();
                let height = pixels.height();
                let rgb = pixels.into_rgb8();
                RgbImage::from_raw(width, height, self.converted(&rgb, 3)).expect(WHOLE_PIXELS).into()
            }
        };
        eight_bit(if color.has_color() { converted } else { converted.into_luma_alpha8().into() })
    }
}

/// The primaries of sRGB with another curve.
pub fn with_curve(curve: Option<moxcms::ToneReprCurve>) -> ColorProfile {
    let mut profile = ColorProfile::new_srgb();
    profile.red_trc = curve.clone();
    profile.green_trc = curve.clone();
    profile.blue_trc = curve;
    profile
}
