//! The table that pieces are laid on.

use image::{Rgb, RgbImage, imageops};
use kurbo::{Affine, Point, Rect, Vec2};

use crate::build::PIXELS_A_MM;

/// A scene is drawn this many times too large, and shrunk.
pub const OVERSAMPLING: u32 = 2;
const TABLE: Rgb<u8> = Rgb([214, 208, 197]);

pub fn canvas((width, height): (u32, u32)) -> RgbImage {
    RgbImage::from_pixel(width * OVERSAMPLING, height * OVERSAMPLING, TABLE)
}

pub fn shrunk(canvas: &RgbImage) -> RgbImage {
    imageops::thumbnail(canvas, canvas.width() / OVERSAMPLING, canvas.height() / OVERSAMPLING)
}

/// Lays a piece on the canvas over a soft shadow. `place` maps millimetres from its centre.
pub fn lay(canvas: &mut RgbImage, piece: &RgbImage, place: Affine) {
    const SHADOW_MM: f64 = 2.6;
    let half = Vec2::new(f64::from(piece.width()), f64::from(piece.height())) / PIXELS_A_MM / 2.0;
    let outline = Rect::new(-half.x, -half.y, half.x, half.y);
    let outside = |point: Point| (point.x.abs() - half.x).max(0.0).hypot((point.y.abs() - half.y).max(0.0));
    let whole = Rect::new(0.0, 0.0, f64::from(canvas.width()), f64::from(canvas.height()));
    let area = place.transform_rect_bbox(outline.inset(2.0 * SHADOW_MM)).intersect(whole);
    let inverse = place.inverse();
    for y in area.y0 as u32..area.y1 as u32 {
        for x in area.x0 as u32..area.x1 as u32 {
            let pixel = Point::new(f64::from(x), f64::from(y));
            let on_piece = (inverse * pixel + half).to_vec2() * PIXELS_A_MM;
            let color = imageops::interpolate_bilinear(piece, on_piece.x as f32, on_piece.y as f32);
            let shade =
                0.34 * (1.0 - outside(inverse * (pixel - Vec2::new(1.5, 3.0))) / SHADOW_MM).max(0.0).powi(2);
            let beneath = canvas.get_pixel_mut(x, y);
            *beneath = color.unwrap_or(Rgb(beneath.0.map(|level| (f64::from(level) * (1.0 - shade)) as u8)));
        }
    }
}
