//! What PDF/X needs to know: the printing condition, the date, and how RGB becomes CMYK.

use std::path::Path;
use std::sync::Arc;

use moxcms::{ColorProfile, DataColorSpace, Layout, Transform8BitExecutor, TransformOptions};

use crate::diagnostic::{Diagnostic, Result};
use crate::frame::{Cmyk, Image, Rgb};
use crate::press::plan::PressCondition;
use crate::world::{MEGABYTE, World};

/// Presses resolve no more, and CMYK pixels compress badly.
pub(super) const PRESS_DPI: f64 = 450.0;

/// The settings for PDF/X-1a:2003.
pub struct PdfX {
    pub(super) press: PressCondition,
    pub(super) date: printpdf::DateTime,
    /// From sRGB to the user's profile.
    separation: Option<Arc<Transform8BitExecutor>>,
}

impl PdfX {
    /// `icc` is a CMYK profile for the user's pictures.
    pub fn new(world: &World, press: &PressCondition, icc: Option<&Path>) -> Result<Self> {
        let separation =
            icc.map(|path| separation(world, path).map_err(|error| error.in_file(path))).transpose()?;
        let date = printpdf::DateTime::from_unix_timestamp(world.date()?)
            .expect("the date is before the year 10000");
        Ok(Self { press: press.clone(), date, separation })
    }

    /// What the user should know about a picture that is separated without a profile.
    pub(super) fn warning(&self, image: &Image) -> Option<Diagnostic> {
        self.separation.is_none().then(|| {
            Diagnostic::new("this picture was converted to CMYK by a plain formula, so its colours may shift")
                .in_file(image.path())
                .hint("ask the shop for its CMYK profile, and pass that with --icc FILE")
        })
    }

    /// Turns premultiplied RGBA pixels into CMYK ones, flattened on `backdrop` and within the ink limit.
    /// Those painted from a drawing go by the formula, as the flat colours beside them do.
    pub(super) fn separate(&self, pixels: &mut [[u8; 4]], backdrop: Cmyk, are_painted: bool) -> Result<()> {
        // Drawings are mostly runs of one colour, and one pixel of each will do.
        let runs: Vec<&mut [[u8; 4]]> = pixels.chunk_by_mut(|a, b| a == b).collect();
        let straight = |[color @ .., alpha]: &[u8; 4]| {
            color.map(|level| (u16::from(level) * 255 / u16::from(*alpha).max(1)).min(255) as u8)
        };
        let colors: Vec<[u8; 3]> = runs.iter().map(|run| straight(&run[0])).collect();
        let mut inks = vec![[0; 4]; colors.len()];
        match self.separation.as_ref().filter(|_| !are_painted) {
            Some(profile) => profile
                .transform(colors.as_flattened(), inks.as_flattened_mut())
                .map_err(|error| unusable_profile(&error))?,
            None => {
                for (inks, color) in inks.iter_mut().zip(colors) {
                    *inks = Rgb(color).ink_shares().map(|share| (share * 255.0 + 0.5) as u8);
                }
            }
        }
        let backdrop = backdrop.0.map(|percent| (u32::from(percent) * 255 + 50) / 100);
        for (run, inks) in runs.into_iter().zip(inks) {
            let alpha = u32::from(run[0][3]);
            let flat =
                |plate: usize| (u32::from(inks[plate]) * alpha + backdrop[plate] * (255 - alpha)) / 255;
            run.fill(within_ink_limit([flat(0), flat(1), flat(2), flat(3)], self.press.ink_limit));
        }
        Ok(())
    }
}

/// Takes any excess from the three colours alike, so that the hue and the black stay.
fn within_ink_limit([cyan, magenta, yellow, black]: [u32; 4], limit: u16) -> [u8; 4] {
    let room = (u32::from(limit) * 255 / 100).saturating_sub(black);
    let wanted = (cyan + magenta + yellow).max(room).max(1);
    [cyan * room / wanted, magenta * room / wanted, yellow * room / wanted, black].map(|ink| ink as u8)
}

fn separation(world: &World, path: &Path) -> Result<Arc<Transform8BitExecutor>> {
    let hint = "ask the shop for the CMYK profile of its press, such as ISO Coated v2 or SWOP";
    let bytes = world.bytes(path, 64 * MEGABYTE).map_err(|error| error.hint(hint))?;
    if bytes.get(36..40) != Some(b"acsp") {
        return Err(Diagnostic::new("this is not an ICC profile").hint(hint));
    }
    let profile = ColorProfile::new_from_slice(&bytes).map_err(|error| unusable_profile(&error))?;
    if profile.color_space != DataColorSpace::Cmyk {
        let space = format!("{:?}", profile.color_space).to_uppercase();
        return Err(Diagnostic::new(format!("this ICC profile is not CMYK: it is for {space}")).hint(hint));
    }
    // Four inks take the layout of four channels.
    ColorProfile::new_srgb()
        .create_transform_8bit(Layout::Rgb, &profile, Layout::Rgba, TransformOptions::default())
        .map_err(|error| unusable_profile(&error))
}

fn unusable_profile(cause: &moxcms::CmsError) -> Diagnostic {
    Diagnostic::new(format!("this ICC profile is damaged, or cannot convert to CMYK: {cause}"))
        .hint("download the shop's output profile again")
}
