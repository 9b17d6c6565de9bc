//! Makes a profile from the chunks by which a PNG can describe its colours: `cICP`, `gAMA` and `cHRM`.

use moxcms::{Chromaticity, CicpProfile, ColorPrimaries, ColorProfile, MatrixCoefficients, ToneReprCurve};
use png::{CodingIndependentCodePoints, ScaledFloat};

use super::png_chunks;
use super::profile::{ParsedProfile, Profile, with_curve};
use crate::hash::Digest;

/// The transfer functions for high dynamic range, which paper cannot show.
const PQ_AND_HLG: [u8; 2] = [16, 18];

pub fn profile_of(file: &[u8]) -> ParsedProfile {
    let Ok(reader) = png::Decoder::new(std::io::Cursor::new(file)).read_info() else { return Ok(None) };
    let info = reader.info();
    let color_chunks = png_chunks(file).filter(|chunk| matches!(chunk.name, b"cICP" | b"gAMA" | b"cHRM"));
    let digest = Digest::of(Vec::from_iter(color_chunks.map(|chunk| (chunk.name, chunk.data))));
    if let Some(codes) = info.coding_independent_code_points {
        return Profile::of_rgb(from_cicp(codes).ok_or("is of a kind that trikit cannot apply")?, digest);
    }
    // Programs write a gamma of 1/2.2 when they mean sRGB.
    let gamma = info
        .gama_chunk
        .map(ScaledFloat::into_value)
        .filter(|gamma| *gamma > 0.0 && (gamma - 0.4545).abs() > 0.01);
    if info.srgb.is_some() || (gamma.is_none() && info.chrm_chunk.is_none()) {
        return Ok(None);
    }
    let mut profile = match gamma {
        Some(gamma) => with_curve(Some(ToneReprCurve::Parametric(vec![gamma.recip()]))),
        None => ColorProfile::new_srgb(),
    };
    if let Some(stated) = info.chrm_chunk {
        let [white, red, green, blue] = [stated.white, stated.red, stated.green, stated.blue]
            .map(|(x, y)| Chromaticity::new(x.into_value(), y.into_value()));
        profile.update_rgb_colorimetry(white.to_xyyb(), ColorPrimaries { red, green, blue });
    }
    Profile::of_rgb(profile, digest)
}

fn from_cicp(codes: CodingIndependentCodePoints) -> Option<ColorProfile> {
    let is_supported = codes.is_video_full_range_image && !PQ_AND_HLG.contains(&codes.transfer_function);
    is_supported.then_some(ColorProfile::new_from_cicp(CicpProfile {
        color_primaries: codes.color_primaries.try_into().ok()?,
        transfer_characteristics: codes.transfer_function.try_into().ok()?,
        matrix_coefficients: MatrixCoefficients::Identity,
        full_range: true,
    }))
}
