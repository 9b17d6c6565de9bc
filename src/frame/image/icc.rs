//! Reads ICC profiles, and refuses those that the colour engine would get wrong.

use moxcms::{ColorProfile, DataColorSpace, LutType, LutWarehouse, Matrix3d, ProfileText, TransformOptions};

const VERSION_OFFSET: usize = 8;

/// The options for every conversion. The intent is the perceptual one, which every profile has.
pub fn options() -> TransformOptions {
    // Other programs follow a profile's curves, and not its CICP tag.
    TransformOptions { allow_use_cicp_transfer: false, ..Default::default() }
}

pub fn is_profile(bytes: &[u8]) -> bool {
    bytes.get(36..40) == Some(b"acsp")
}

pub fn major_version(profile: &[u8]) -> u8 {
    profile[VERSION_OFFSET]
}

/// Parses a profile, of which `table` picks the lookup table that will be used.
///
/// An error completes the sentence "This profile …".
pub fn read(bytes: &[u8], table: fn(&ColorProfile) -> &Option<LutWarehouse>) -> Result<ColorProfile, String> {
    let parse = |bytes: &[u8]| ColorProfile::new_from_slice(bytes).map_err(|_| "is damaged".to_owned());
    let profile = parse(bytes)?;
    let is_lut16 = match table(&profile) {
        None => return Ok(profile),
        Some(LutWarehouse::Lut(lut)) if lut.num_input_channels == 3 && !is_identity(lut.matrix) => {
            return Err("has a matrix before its table, which trikit cannot apply".to_owned());
        }
        Some(LutWarehouse::Lut(lut)) => lut.lut_type == LutType::Lut16,
        Some(LutWarehouse::Multidimensional(_)) => false,
    };
    if profile.pcs != DataColorSpace::Lab {
        return Ok(profile);
    }
    // Lab has two encodings. The kind of table says which is meant, but moxcms goes by the version.
    let mut relabelled = bytes.to_vec();
    relabelled[VERSION_OFFSET..][..2].copy_from_slice(&[if is_lut16 { 2 } else { 4 }, 0]);
    parse(&relabelled)
}

fn is_identity(matrix: Matrix3d) -> bool {
    matrix.v.as_flattened().iter().zip(Matrix3d::IDENTITY.v.as_flattened()).all(|(a, b)| (a - b).abs() < 1e-3)
}

/// The first line of a text in a profile.
pub fn first_line(text: &Option<ProfileText>) -> &str {
    let text = match text {
        Some(ProfileText::PlainString(text)) => text,
        Some(ProfileText::Description(text)) => &text.ascii_string,
        Some(ProfileText::Localizable(texts)) => texts.first().map_or("", |text| &text.value),
        None => "",
    };
    text.split(char::is_control).next().unwrap_or_default().trim()
}
