//! Finds the white or clear corners of a picture of a rounded card, and fills them from its border.
//!
//! Cards are cut square at home, and bleed is a mirror image, so such corners would print as white stars.

use image::{DynamicImage, GenericImage, GenericImageView, ImageFormat, Rgba};

use super::codecs::{decode, decode_inks};
use super::metadata::top_of_jpeg;
use super::samples::eight_bit;
use super::{Image, Origin};
use crate::diagnostic::Result;
use crate::hash::Digest;

/// The radius of a card's corners, as a share of its shorter side. A poker card's is a twentieth.
const RADII: [f64; 2] = [0.015, 0.12];
/// How far below full a level may be in a pixel that counts as white. A scan's white is never pure.
const NEAR_WHITE: u8 = 30;
/// The area that a quarter circle leaves of its square, as a share of that square.
const OUTSIDE_THE_ARC: f64 = 1.0 - std::f64::consts::FRAC_PI_4;

impl Image {
    /// A copy with square corners, if it shows a card with round ones on a white or clear ground.
    pub fn with_square_corners(&self) -> Result<Option<Self>> {
        if !self.may_be_rounded() {
            return Ok(None);
        }
        let mut pixels = self.pixels()?;
        let Some(radii) = radii(&pixels) else { return Ok(None) };
        fill(&mut pixels, radii);
        let mut filled = Self::of_pixels(&self.path, &eight_bit(pixels), self.is_jpeg());
        if self.is_cmyk() {
            let mut inks = decode_inks(self.format, &self.bytes)?.into();
            fill(&mut inks, radii);
            filled = filled.with_inks(inks.into_rgba8());
        }
        Ok(Some(Self {
            orientation: self.orientation,
            dpi: self.dpi,
            digest: Digest::of(("square", self.digest)),
            origin: Origin::File,
            ..filled
        }))
    }

    /// A quick test, which spares most pictures from being decoded.
    fn may_be_rounded(&self) -> bool {
        self.is_rounded.unwrap_or_else(|| {
            let (columns, rows) = self.stored_dimensions;
            let side = columns.min(rows);
            let strip = top_of_jpeg(&self.bytes, side / 5 + 1).map(|top| decode(ImageFormat::Jpeg, &top));
            let Some(Ok(strip)) = strip else { return true };
            Corner::ALL[..2].iter().any(|corner| corner.radius(&strip, side).is_some())
        })
    }
}

#[derive(Clone, Copy)]
struct Corner {
    is_right: bool,
    is_bottom: bool,
}

/// The radius of each of [`Corner::ALL`] in pixels, if the picture is of a rounded card.
pub(super) fn radii(pixels: &DynamicImage) -> Option<[f64; 4]> {
    let side = pixels.width().min(pixels.height());
    let radii = Corner::ALL.map(|corner| corner.radius(pixels, side));
    let found = Vec::from_iter(radii.into_iter().flatten());
    // Pale art may hide the arcs of some corners.
    let are_all_blank = Corner::ALL.iter().all(|corner| corner.is_blank(pixels, 0, 0));
    let mean = found.iter().sum::<f64>() / found.len() as f64;
    (are_all_blank && found.len() >= 2).then(|| radii.map(|radius| radius.unwrap_or(mean)))
}

/// How far inside an arc its blur and a scan's halo have ended.
fn rim(radius: f64) -> f64 {
    2.0 + radius * 0.1
}

/// Gives each pixel outside an arc the colour that lies just inside it, on the way to its centre.
fn fill(pixels: &mut DynamicImage, radii: [f64; 4]) {
    for (corner, radius) in Corner::ALL.into_iter().zip(radii) {
        let inner = radius - rim(radius);
        for y in 0..radius as u32 {
            for x in 0..radius as u32 {
                let [across, down] = [x, y].map(|at| radius - f64::from(at) - 0.5);
                let share = inner / across.hypot(down);
                if share < 1.0 {
                    let [from_x, from_y] =
                        [across, down].map(|offset| (radius - offset * share).ceil() as u32);
                    let color = corner.pixel(pixels, from_x, from_y);
                    let (x, y) = corner.position(pixels, x, y);
                    pixels.put_pixel(x, y, color);
                }
            }
        }
    }
}

impl Corner {
    /// The top two come first.
    const ALL: [Self; 4] = [
        Self { is_right: false, is_bottom: false },
        Self { is_right: true, is_bottom: false },
        Self { is_right: false, is_bottom: true },
        Self { is_right: true, is_bottom: true },
    ];

    /// Maps a place that is counted inwards from this corner to the picture's own coordinates.
    fn position(self, pixels: &DynamicImage, x: u32, y: u32) -> (u32, u32) {
        let along = |at: u32, length: u32, is_far: bool| {
            if is_far { (length - 1).saturating_sub(at) } else { at.min(length - 1) }
        };
        (along(x, pixels.width(), self.is_right), along(y, pixels.height(), self.is_bottom))
    }

    fn pixel(self, pixels: &DynamicImage, x: u32, y: u32) -> Rgba<u8> {
        let (x, y) = self.position(pixels, x, y);
        pixels.get_pixel(x, y)
    }

    fn is_blank(self, pixels: &DynamicImage, x: u32, y: u32) -> bool {
        let Rgba([color @ .., alpha]) = self.pixel(pixels, x, y);
        alpha < 128 || color.iter().all(|level| !level <= NEAR_WHITE)
    }

    /// Its radius in pixels, if it is blank outside a quarter circle and has a border inside. `side` is the
    /// card's shorter side.
    fn radius(self, pixels: &DynamicImage, side: u32) -> Option<f64> {
        let [least, most] = RADII.map(|share| share * f64::from(side));
        let is_blank = |x, y| self.is_blank(pixels, x, y);
        let diagonal = (0..most as u32).find(|at| !is_blank(*at, *at)).filter(|at| *at > 0)?;
        // How deep the blank reaches in from the top and from the side, along both arms of the arc.
        let arm = diagonal..diagonal * 4 + 4;
        let depths = |at| {
            let from_top = (0..=at).take_while(|depth| is_blank(at, *depth)).count();
            let from_side = (0..=at).take_while(|depth| is_blank(*depth, at)).count();
            [from_top as f64, from_side as f64]
        };
        // A scan may have a sliver of white all along an edge.
        let [top, side_sliver] = depths(arm.end);
        if top.max(side_sliver) > least * 0.7 {
            return None;
        }
        let measured = Vec::from_iter(arm.map(|at| (f64::from(at) + 0.5, depths(at))));
        let deviation = |radius: f64| {
            let arc = |at: f64| radius - (radius.powi(2) - (radius - at).max(0.0).powi(2)).max(0.0).sqrt();
            let off = |(at, [from_top, from_side]): &(f64, [f64; 2])| {
                let off_top = from_top - top - arc(at - side_sliver);
                let off_side = from_side - side_sliver - arc(at - top);
                // Half a pixel is lost in rounding.
                (off_top.abs() - 0.5).max(0.0) + (off_side.abs() - 0.5).max(0.0)
            };
            measured.iter().map(off).sum::<f64>()
        };
        let tried = (2..=diagonal * 5).map(|radius| (f64::from(radius), deviation(f64::from(radius))));
        let (radius, deviation) = tried.min_by(|a, b| a.1.total_cmp(&b.1))?;
        let is_round = deviation <= 0.08 * OUTSIDE_THE_ARC * radius.powi(2);
        if !is_round || !(least.max(5.0)..=most).contains(&radius) {
            return None;
        }
        let radius = radius * 1.05 + top.max(side_sliver) * 3.0;
        // A white card with a thin line round it has no border to fill from.
        let has_border = (0..=4).all(|step| {
            let (sin, cos) = (f64::from(step) * std::f64::consts::FRAC_PI_8).sin_cos();
            let [x, y] = [cos, sin].map(|share| (radius - (radius - rim(radius)) * share).ceil() as u32);
            !is_blank(x, y)
        });
        has_border.then_some(radius)
    }
}
