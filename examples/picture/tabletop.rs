//! Draws a tabletop with pieces lying on it, each over a soft shadow.

use image::{Rgb, RgbImage, imageops};
use kurbo::{Affine, Point, Rect, Vec2};

use crate::build::PIXELS_PER_MM;

/// A scene is drawn this many times too large and then shrunk, which smooths its edges.
pub const OVERSAMPLING: u32 = 2;
const COLOR: Rgb<u8> = Rgb([214, 208, 197]);
/// How far beyond a piece its shadow fades out.
const SHADOW_MM: f64 = 2.6;
/// How far a shadow falls from its piece, in oversampled pixels.
const SHADOW_OFFSET: Vec2 = Vec2::new(1.5, 3.0);

pub struct Tabletop(RgbImage);

impl Tabletop {
    /// An empty table, for a finished picture of this many pixels.
    pub fn new(width: u32, height: u32) -> Self {
        Self(RgbImage::from_pixel(width * OVERSAMPLING, height * OVERSAMPLING, COLOR))
    }

    /// Lays a rectangular piece down. `place` maps millimetres from the piece's centre to oversampled pixels.
    pub fn lay(&mut self, piece: &RgbImage, place: Affine) {
        self.lay_shape(piece, place, outside_rectangle);
    }

    /// Lays down a piece that is cut out of its picture.
    pub fn lay_shape(&mut self, piece: &RgbImage, place: Affine, outside: Outside) {
        let half = Vec2::new(f64::from(piece.width()), f64::from(piece.height())) / PIXELS_PER_MM / 2.0;
        let outline = Rect::new(-half.x, -half.y, half.x, half.y);
        let whole = Rect::new(0.0, 0.0, f64::from(self.0.width()), f64::from(self.0.height()));
        let area = place.transform_rect_bbox(outline.inset(2.0 * SHADOW_MM)).intersect(whole);
        let inverse = place.inverse();
        for y in area.y0 as u32..area.y1 as u32 {
            for x in area.x0 as u32..area.x1 as u32 {
                let point = Point::new(f64::from(x), f64::from(y));
                let on_piece = (inverse * point + half).to_vec2() * PIXELS_PER_MM;
                let pixel = self.0.get_pixel_mut(x, y);
                *pixel = match imageops::interpolate_bilinear(piece, on_piece.x as f32, on_piece.y as f32) {
                    Some(color) if outside(inverse * point, half) <= 0.0 => color,
                    _ => shadowed(*pixel, outside(inverse * (point - SHADOW_OFFSET), half).max(0.0)),
                };
            }
        }
    }

    pub fn finish(self) -> RgbImage {
        imageops::thumbnail(&self.0, self.0.width() / OVERSAMPLING, self.0.height() / OVERSAMPLING)
    }
}

/// How far a point lies outside a shape that reaches so far each way from the origin.
type Outside = fn(Point, Vec2) -> f64;

fn outside_rectangle(point: Point, half: Vec2) -> f64 {
    (point.x.abs() - half.x).max(0.0).hypot((point.y.abs() - half.y).max(0.0))
}

pub fn outside_circle(point: Point, half: Vec2) -> f64 {
    point.to_vec2().length() - half.x
}

/// The hexagon has a flat side on top.
pub fn outside_hexagon(point: Point, half: Vec2) -> f64 {
    point.y.abs().max(point.x.abs() * 0.75_f64.sqrt() + point.y.abs() / 2.0) - half.y
}

/// Darkens a colour by the shadow of a piece that is `distance` away.
fn shadowed(color: Rgb<u8>, distance: f64) -> Rgb<u8> {
    let darkness = 0.34 * (1.0 - distance / SHADOW_MM).max(0.0).powi(2);
    Rgb(color.0.map(|level| (f64::from(level) * (1.0 - darkness)) as u8))
}

/// Places a piece with its centre at `x` and `y`, which are pixels of the finished picture.
pub fn at(x: f64, y: f64, pixels_per_mm: f64, degrees: f64) -> Affine {
    Affine::scale(f64::from(OVERSAMPLING))
        * Affine::translate((x, y))
        * Affine::rotate(degrees.to_radians())
        * Affine::scale(pixels_per_mm)
}
