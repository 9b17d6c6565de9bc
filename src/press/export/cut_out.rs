//! A PNG that is transparent outside the shapes that a machine is to cut out.

use png::ColorType;

use super::png::{Raster, encoded, has_pictures};
use super::raster::{self, ScaledPictures, View};
use crate::diagnostic::Result;
use crate::frame::{Color, Frame};
use crate::geometry::Path;

pub fn file(frame: &Frame, shapes: &Path, raster: Raster, pictures: &ScaledPictures) -> Result<Vec<u8>> {
    let mut stencil = Frame::new(frame.size);
    let mut opacity = Vec::new();
    stencil.fill(shapes.clone(), Color::BLACK);
    raster::paint(&stencil, raster.pixels, View::Screen, pictures, |band| {
        opacity.extend(band.iter().step_by(3).map(|level| !level))
    })?;
    let mut opacity = opacity.into_iter();
    encoded(raster, ColorType::Rgba, has_pictures(frame), |take_rows| {
        raster::paint(frame, raster.pixels, View::Screen, pictures, |band| {
            let pixels = band.as_chunks().0.iter().zip(&mut opacity);
            take_rows(
                &pixels
                    .flat_map(|(&[red, green, blue], alpha)| [red, green, blue, alpha])
                    .collect::<Vec<u8>>(),
            );
        })
    })
}
