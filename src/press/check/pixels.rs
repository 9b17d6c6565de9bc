//! Tests for which only pixels are honest.

use super::report::{Fault, Location, Rule};
use crate::geometry::{Mm, Point, Rect};

/// Eight-bit pixels that cover an area of a page, on white. Their first three channels are RGB.
pub struct Pixels {
    pub area: Rect,
    pub width: usize,
    pub height: usize,
    pub channels: usize,
    pub samples: Vec<u8>,
}

impl Pixels {
    pub fn at(&self, x: usize, y: usize) -> &[u8] {
        let start = (y * self.width + x) * self.channels;
        &self.samples[start..start + 3]
    }

    /// How far the pixel at a point of the page is from white: 0 to 255.
    pub fn ink_at(&self, point: Point) -> u8 {
        let index = |share: f64, count: usize| ((share * count as f64) as usize).min(count - 1);
        let x = index((point.x - self.area.x) / self.area.width, self.width);
        let y = index((point.y - self.area.y) / self.area.height, self.height);
        255 - self.at(x, y).iter().min().unwrap_or(&255)
    }

    pub fn has_ink(&self) -> bool {
        self.samples.iter().any(|sample| *sample < 240)
    }

    /// Where colour runs up to the cut, it must run on to the edge of the bleed.
    pub fn bleed_fault(&self, location: Location<'_>, trim: Rect, bleed: Mm) -> Option<Fault> {
        const SAMPLES: u32 = 64;
        let pixel = self.area.width / self.width as f64;
        if bleed < pixel * 2.0 {
            return None;
        }
        let inner = trim.grown(-pixel * 1.5);
        let outer = trim.grown(bleed - pixel * 1.01);
        let is_bare = |side: &usize| {
            let on = |rect: Rect, share: f64| {
                let along = trim.point_at(share, share);
                [(along.x, rect.y), (rect.right(), along.y), (along.x, rect.bottom()), (rect.x, along.y)]
                    [*side]
            };
            let ink = |rect, share| self.ink_at(Point::new(on(rect, share).0, on(rect, share).1));
            let shares = (0..SAMPLES).map(|index| (f64::from(index) + 0.5) / f64::from(SAMPLES));
            let coloured: Vec<f64> = shares.filter(|share| ink(inner, *share) > 8).collect();
            let bare = coloured.iter().filter(|share| ink(outer, **share) == 0).count();
            // A pattern or a picture may well turn white here and there.
            bare > SAMPLES as usize / 8 && bare * 4 > coloured.len() * 3
        };
        let side = ["top", "right", "bottom", "left"][(0..4).find(is_bare)?];
        Some(
            location.fault(
                Rule::Bleed,
                format!("the artwork does not fill the {bleed} mm of bleed at the {side}"),
            ),
        )
    }
}
