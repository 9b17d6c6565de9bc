//! Writes a PNG that is transparent outside some shapes, for a cutting machine or a virtual table.

use png::ColorType;

use super::png::{Raster, encode, has_continuous_tones};
use super::raster::{self, ScaledPictures, View};
use crate::diagnostic::Result;
use crate::frame::{Color, Frame};
use crate::geometry::Path;

pub fn file(frame: &Frame, shapes: &Path, raster: Raster, pictures: &ScaledPictures) -> Result<Vec<u8>> {
    // The shapes are painted black on white, and the darkness of each pixel becomes its opacity.
    let mut stencil = Frame::new(frame.size);
    stencil.fill(shapes.clone(), Color::BLACK);
    let mut opacities = Vec::new();
    raster::paint(&stencil, raster.pixels, View::Screen, pictures, |rgb| {
        opacities.extend(rgb.iter().step_by(3).map(|level| u8::MAX - level));
    })?;
    let mut opacities = opacities.into_iter();
    encode(raster, ColorType::Rgba, has_continuous_tones(frame), |take_row| {
        raster::paint(frame, raster.pixels, View::Screen, pictures, |rgb| {
            let pixels = rgb.as_chunks().0.iter().zip(&mut opacities);
            let rgba: Vec<u8> =
                pixels.flat_map(|(&[red, green, blue], alpha)| [red, green, blue, alpha]).collect();
            take_row(&rgba);
        })
    })
}
