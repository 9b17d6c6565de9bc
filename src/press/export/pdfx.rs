//! What PDF/X needs to know: the printing condition, the date, and the inks of pictures.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::diagnostic::{Diagnostic, Result, quoted};
use crate::frame::{Cmyk, Image, Inks, PressProfile};
use crate::press::plan::PressCondition;
use crate::world::World;

/// Presses resolve no more, and CMYK pixels compress badly.
pub(super) const PRESS_DPI: f64 = 450.0;
/// By how many percent a JPEG's noise may take its inks over the limit without a warning.
const UNNOTICED_EXCESS: u32 = 10;

/// The settings for PDF/X-1a:2003.
pub struct PdfX {
    pub(super) press: PressCondition,
    pub(super) date: printpdf::DateTime,
    pub(super) profile: Option<PressProfile>,
    /// About the pictures that have been separated.
    warnings: Mutex<BTreeMap<(PathBuf, bool), Diagnostic>>,
}

impl PdfX {
    /// `icc` is the profile of the press.
    pub fn new(world: &dyn World, press: &PressCondition, icc: Option<&Path>) -> Result<Self> {
        let profile = icc.map(|path| PressProfile::load(world, path)).transpose()?;
        let date = printpdf::DateTime::from_unix_timestamp(world.date()?)
            .expect("the date is before the year 10000");
        Ok(Self { press: press.clone(), date, profile, warnings: Mutex::default() })
    }

    pub(super) fn warnings(&self) -> Vec<Diagnostic> {
        let unknown = (self.profile.is_none() && !self.press.is_registered()).then(|| {
            Diagnostic::new(format!(
                "the printing condition {} is not one that trikit knows from the ICC's register, \
                 so PDF/X needs its profile",
                quoted(&self.press.condition)
            ))
            .hint("pass the shop's profile with --icc FILE, or give a name such as FOGRA39 or CGATS TR 001")
        });
        let on_pictures = self.warnings.lock().unwrap_or_else(PoisonError::into_inner);
        unknown.into_iter().chain(on_pictures.values().cloned()).collect()
    }

    fn warn(&self, image: &Image, message: String, hint: &str) {
        let warning = Diagnostic::new(message).in_file(image.path()).hint(hint);
        let key = (image.path().to_owned(), image.is_cmyk());
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).insert(key, warning);
    }

    /// Whether the picture's inks are other than the formula would make of its sRGB pixels.
    pub(super) fn gives_own_inks(&self, image: &Image) -> bool {
        image.is_cmyk() || (self.profile.is_some() && image.needs_press_profile())
    }

    /// Notes that the picture reaches the press.
    pub(super) fn note(&self, image: &Image) {
        if self.profile.is_none() && image.needs_press_profile() {
            let message = "this picture was converted to CMYK by a plain formula, so its colours may shift";
            self.warn(
                image,
                message.to_owned(),
                "ask the shop for its CMYK profile, and pass that with --icc FILE",
            );
        }
    }

    /// At most `wanted` columns and rows, within the ink limit.
    pub(super) fn inks(&self, image: &Image, wanted: (u32, u32)) -> Result<Inks> {
        self.note(image);
        let mut inks = image.inks(wanted, self.profile.as_ref())?;
        let limit = self.press.ink_limit;
        let room = u32::from(limit) * 255 / 100;
        let mut most = 0;
        for pixel in inks.samples.as_chunks_mut::<4>().0 {
            let total = u32::from(pixel[0]) + u32::from(pixel[1]) + u32::from(pixel[2]) + u32::from(pixel[3]);
            if total > room {
                *pixel = within(room, pixel.map(u32::from));
                most = most.max(total);
            }
        }
        if image.is_cmyk() && most * 100 / 255 > u32::from(limit) + UNNOTICED_EXCESS {
            let message = format!(
                "this picture has more than the {limit}% of ink that the press takes, so its darkest parts are lightened"
            );
            self.warn(image, message, "if the shop takes more, give its `ink_limit` in a vendor file");
        }
        Ok(inks)
    }

    /// As [`PdfX::inks`], with what is see-through laid on `backdrop`.
    pub(super) fn flat_inks(
        &self,
        image: &Image,
        wanted: (u32, u32),
        backdrop: Cmyk,
    ) -> Result<image::RgbaImage> {
        let Inks { mut samples, alpha } = self.inks(image, wanted)?;
        let backdrop = levels(backdrop);
        let room = u32::from(self.press.ink_limit) * 255 / 100;
        let pixels = samples.as_chunks_mut::<4>().0.iter_mut().zip(alpha.into_iter().flatten());
        for (pixel, alpha) in pixels.filter(|(_, alpha)| *alpha < u8::MAX) {
            let mixed = |plate: usize| {
                (u32::from(pixel[plate]) * u32::from(alpha) + u32::from(backdrop[plate]) * u32::from(!alpha))
                    / 255
            };
            *pixel = within(room, std::array::from_fn(mixed));
        }
        Ok(samples)
    }
}

/// From percent to the levels of a pixel.
pub(super) fn levels(inks: Cmyk) -> [u8; 4] {
    inks.0.map(|percent| ((u32::from(percent) * 255 + 50) / 100) as u8)
}

/// Takes any excess over `room` from the three colours alike, so that the hue and the black stay.
fn within(room: u32, [cyan, magenta, yellow, black]: [u32; 4]) -> [u8; 4] {
    let room = room.saturating_sub(black);
    let wanted = (cyan + magenta + yellow).max(room).max(1);
    [cyan * room / wanted, magenta * room / wanted, yellow * room / wanted, black].map(|ink| ink as u8)
}
