//! Chooses what the rasteriser shows of a frame: its colours on a screen, or some of its plates on a press.

use image::RgbaImage;

use crate::diagnostic::Result;
use crate::frame::{Color, Image, Inks};
use crate::press::export::pdfx::{PdfX, levels};

#[derive(Clone, Copy)]
pub enum View<'a> {
    Screen,
    Press(&'a PdfX, Plates),
}

/// The rasteriser has three channels, so four plates take two passes. Inks are inverted, so that bare paper
/// is white.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Plates {
    /// Cyan, magenta and yellow, in the red, green and blue channels.
    Colors,
    /// Black, in all three channels.
    Black,
}

impl Plates {
    fn inverted(self, [cyan, magenta, yellow, black]: [u8; 4]) -> [u8; 3] {
        match self {
            Self::Colors => [!cyan, !magenta, !yellow],
            Self::Black => [!black; 3],
        }
    }
}

impl View<'_> {
    pub(super) fn plates(self) -> Option<Plates> {
        if let Self::Press(_, plates) = self { Some(plates) } else { None }
    }

    pub(super) fn rgb(self, color: Color) -> [u8; 3] {
        self.plates().map_or(color.rgb.0, |plates| plates.inverted(levels(color.cmyk)))
    }

    /// A picture's pixels in this view, with premultiplied alpha and at most `wanted` columns and rows.
    pub(super) fn pixels(self, image: &Image, wanted: (u32, u32)) -> Result<RgbaImage> {
        let Self::Press(pdfx, plates) = self else { return image.premultiplied(wanted) };
        let Inks { mut samples, alpha } = pdfx.inks(image, wanted)?;
        let alpha = alpha.into_iter().flatten().chain(std::iter::repeat(u8::MAX));
        for (pixel, alpha) in samples.as_chunks_mut::<4>().0.iter_mut().zip(alpha) {
            let [red, green, blue] = plates
                .inverted(*pixel)
                .map(|level| ((u16::from(level) * u16::from(alpha) + 127) / 255) as u8);
            *pixel = [red, green, blue, alpha];
        }
        Ok(samples)
    }
}
