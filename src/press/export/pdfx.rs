//! Holds the settings for PDF/X, and separates colours and pictures into the inks of its press.

use std::path::Path;

use super::survey::Survey;
use crate::diagnostic::{Diagnostic, Diagnostics, Result, quoted};
use crate::frame::{Cmyk, Color, Frame, Image, Inks, PressProfile, within_ink_limit};
use crate::press::plan::PressCondition;
use crate::world::World;

/// The highest resolution of a picture for a press. Presses resolve no more, and CMYK compresses badly.
pub(super) const PRESS_DPI: f64 = 450.0;
/// A picture may pass the ink limit by this many percent without a warning, since a JPEG's noise does that.
const UNNOTICED_EXCESS: u32 = 10;

/// The settings for PDF/X-1a:2003.
pub struct PdfX {
    pub(super) press: PressCondition,
    pub(super) date: printpdf::DateTime,
    pub(super) profile: Option<PressProfile>,
    diagnostics: Diagnostics,
}

impl PdfX {
    /// `icc` is the file of the press's colour profile.
    pub fn new(world: &dyn World, press: &PressCondition, icc: Option<&Path>) -> Result<Self> {
        let profile = icc.map(|path| PressProfile::load(world, path)).transpose()?;
        let date = printpdf::DateTime::from_unix_timestamp(world.date()?)
            .expect("the date is before the year 10000");
        let diagnostics = Diagnostics::default();
        if profile.is_none() && !press.is_registered() {
            let message = format!(
                "the printing condition {} is not one that trikit knows from the ICC's register, \
                 so PDF/X needs its profile",
                quoted(&press.condition)
            );
            let hint =
                "pass the shop's profile with --icc FILE, or give a name such as FOGRA39 or CGATS TR 001";
            diagnostics.warn(Diagnostic::new(message).hint(hint));
        }
        Ok(Self { press: press.clone(), date, profile, diagnostics })
    }

    pub(super) fn warnings(&self) -> Vec<Diagnostic> {
        self.diagnostics.sorted_warnings()
    }

    fn warn(&self, image: &Image, message: String, hint: &str) {
        self.diagnostics.warn(Diagnostic::new(message).in_file(image.path()).hint(hint));
    }

    pub fn has_profile(&self) -> bool {
        self.profile.is_some()
    }

    /// Whether these frames have a colour that was chosen in RGB, and so is best [`separated`](Self::separated).
    pub fn has_colors_to_separate<'a>(frames: impl IntoIterator<Item = &'a Frame>) -> bool {
        Survey::of(frames).items().any(|item| item.has_color(Color::needs_press_profile))
    }

    /// Gives a colour that was chosen in RGB the inks of the press's profile.
    pub fn separated(&self, color: Color) -> Color {
        let Some(profile) = self.profile.as_ref().filter(|_| color.needs_press_profile()) else {
            return color;
        };
        let inks = within_ink_limit(profile.inks(color.rgb).0, self.press.ink_limit.into());
        Color { cmyk: Cmyk(inks), ..color }
    }

    /// Warns if the picture should be converted through the press's profile, and there is none.
    pub(super) fn warn_if_unprofiled(&self, image: &Image) {
        if !self.has_profile() && image.needs_press_profile() && !image.is_painted() {
            let message = "this picture was converted to CMYK by a plain formula, so its colours may shift";
            let hint = "ask the shop for its CMYK profile, and pass that with --icc FILE";
            self.warn(image, message.to_owned(), hint);
        }
    }

    /// The ink limit as a sum of 8-bit levels.
    fn ink_limit_in_levels(&self) -> u32 {
        u32::from(self.press.ink_limit) * 255 / 100
    }

    /// Separates a picture into inks that keep to the limit, with at most `wanted` columns and rows.
    pub(super) fn inks(&self, image: &Image, wanted: (u32, u32)) -> Result<Inks> {
        self.warn_if_unprofiled(image);
        let mut inks = image.inks(wanted, self.profile.as_ref())?;
        let limit = self.ink_limit_in_levels();
        let mut heaviest = 0;
        for pixel in inks.samples.as_chunks_mut::<4>().0 {
            let total = u32::from(pixel[0]) + u32::from(pixel[1]) + u32::from(pixel[2]) + u32::from(pixel[3]);
            if total > limit {
                *pixel = within_ink_limit(*pixel, limit);
                heaviest = heaviest.max(total);
            }
        }
        let percent = self.press.ink_limit;
        if image.is_cmyk() && heaviest * 100 / 255 > u32::from(percent) + UNNOTICED_EXCESS {
            let message = format!(
                "this picture has more than the {percent}% of ink that the press takes, \
                 so its darkest parts are lightened"
            );
            self.warn(image, message, "if the shop takes more, give its `ink_limit` in a vendor file");
        }
        Ok(inks)
    }

    /// Like [`PdfX::inks`], but blends transparent pixels with `backdrop`.
    pub(super) fn opaque_inks(
        &self,
        image: &Image,
        wanted: (u32, u32),
        backdrop: Cmyk,
    ) -> Result<image::RgbaImage> {
        let Inks { mut samples, alpha } = self.inks(image, wanted)?;
        let backdrop = levels(backdrop);
        let limit = self.ink_limit_in_levels();
        for (pixel, alpha) in samples.as_chunks_mut::<4>().0.iter_mut().zip(alpha.unwrap_or_default()) {
            if alpha < u8::MAX {
                let blended = std::array::from_fn(|ink| {
                    let own = u32::from(pixel[ink]) * u32::from(alpha);
                    let behind = u32::from(backdrop[ink]) * u32::from(u8::MAX - alpha);
                    ((own + behind) / 255) as u8
                });
                *pixel = within_ink_limit(blended, limit);
            }
        }
        Ok(samples)
    }
}

/// Converts inks from percent to the 8-bit levels of a pixel.
pub(super) fn levels(inks: Cmyk) -> [u8; 4] {
    inks.0.map(|percent| ((u32::from(percent) * 255 + 50) / 100) as u8)
}
