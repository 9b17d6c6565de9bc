//! Loads the ICC profile of a press, which converts colours to its inks.

use std::path::Path;
use std::sync::Arc;

use moxcms::{ColorProfile, DataColorSpace, Layout, ProfileClass, Transform8BitExecutor};

use super::icc;
use super::profile::Profile;
use crate::diagnostic::{Diagnostic, Result};
use crate::frame::{Cmyk, Rgb};
use crate::hash::{Cache, Digest};
use crate::world::{MEGABYTE, World};

const HINT: &str = "ask the shop for the CMYK profile of its press, such as ISO Coated v2 or SWOP";
const LONGEST_NAME: usize = 80;

/// A conversion from RGB to CMYK.
pub type Separation = Arc<Transform8BitExecutor>;

pub struct PressProfile {
    pub bytes: Arc<Vec<u8>>,
    /// The description in the profile, or else the name of its file.
    pub name: String,
    /// The printing condition that it says it was made for.
    pub condition: Option<String>,
    press: ColorProfile,
    pub(super) from_srgb: Separation,
    /// The conversions from pictures' own profiles, by the digest of each profile.
    from_pictures: Cache<Digest, Option<Separation>>,
}

impl PressProfile {
    pub fn load(world: &dyn World, path: &Path) -> Result<Self> {
        let bytes = world.bytes(path, 10 * MEGABYTE).map_err(|error| error.hint(HINT).in_file(path))?;
        let file_name = path.file_stem().unwrap_or_default().to_string_lossy();
        Self::read(bytes, &file_name).map_err(|message| Diagnostic::new(message).in_file(path).hint(HINT))
    }

    pub(super) fn read(bytes: Arc<Vec<u8>>, file_name: &str) -> Result<Self, String> {
        if !icc::is_profile(&bytes) {
            return Err("this is not an ICC profile".to_owned());
        }
        let refusal = |fault: &str| format!("this ICC profile {fault}");
        let press =
            icc::read(&bytes, |profile| &profile.lut_b_to_a_perceptual).map_err(|fault| refusal(&fault))?;
        if press.color_space != DataColorSpace::Cmyk {
            let space = format!("{:?}", press.color_space).to_uppercase();
            return Err(refusal(&format!("is not CMYK: it is for {space}")));
        }
        if press.profile_class != ProfileClass::OutputDevice {
            return Err(refusal("does not describe a printer or a press"));
        }
        let from_srgb = separation(&ColorProfile::new_srgb(), &press)
            .ok_or_else(|| refusal("is damaged, or cannot convert to CMYK"))?;
        let description = icc::first_line(&press.description);
        let name = if description.is_empty() { file_name } else { description };
        let name = name.chars().take(LONGEST_NAME).collect();
        // The ICC asks every profile that is made from registered data to name its condition in this form.
        let condition = icc::first_line(&press.char_target).strip_prefix("ICCHDAT ").map(str::to_owned);
        Ok(Self { bytes, name, condition, press, from_srgb, from_pictures: Cache::default() })
    }

    pub fn inks(&self, color: Rgb) -> Cmyk {
        let mut levels = [0; 4];
        self.from_srgb.transform(&color.0, &mut levels).expect("the colour has room for its inks");
        Cmyk(levels.map(|level| (f64::from(level) / 2.55).round() as u8))
    }

    /// A conversion straight from a picture's own profile,
    /// since a press prints greens and cyans that sRGB lacks.
    pub(super) fn separation_of(&self, profile: &Profile) -> Option<Separation> {
        self.from_pictures.get_or_wait(profile.digest, || separation(&profile.source, &self.press))
    }
}

fn separation(source: &ColorProfile, press: &ColorProfile) -> Option<Separation> {
    // moxcms has no layout for CMYK, and takes that of any four channels.
    source.create_transform_8bit(Layout::Rgb, press, Layout::Rgba, icc::options()).ok()
}
