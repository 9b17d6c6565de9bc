//! Checks what only a rendered page can show, such as whether the bleed is filled.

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

    /// Reports a side on which colour runs up to the cut, but not on to the edge of the bleed.
    pub fn bleed_fault(&self, location: Location<'_>, trim: Rect, bleed: Mm) -> Option<Fault> {
        let pixel = self.area.width / self.width as f64;
        if bleed < pixel * 2.0 {
            return None;
        }
        let inner = trim.grown(-pixel * 1.5);
        let outer = trim.grown(bleed - pixel * 1.01);
        let side = Side::ALL.into_iter().find(|side| self.lacks_bleed(*side, trim, inner, outer))?;
        let message = format!("the artwork does not fill the {bleed} mm of bleed at the {}", side.name());
        Some(location.fault(Rule::Bleed, message))
    }

    /// Compares points along one side of `inner` with the points opposite them on `outer`.
    fn lacks_bleed(&self, side: Side, trim: Rect, inner: Rect, outer: Rect) -> bool {
        const SAMPLES: u32 = 64;
        let mut coloured = 0;
        let mut bare = 0;
        for index in 0..SAMPLES {
            let share = (f64::from(index) + 0.5) / f64::from(SAMPLES);
            let along = trim.point_at(share, share);
            if self.ink_at(side.project(along, inner)) > 8 {
                coloured += 1;
                if self.ink_at(side.project(along, outer)) == 0 {
                    bare += 1;
                }
            }
        }
        // A pattern or a picture may well turn white here and there.
        bare > SAMPLES / 8 && bare * 4 > coloured * 3
    }
}

#[derive(Clone, Copy)]
enum Side {
    Top,
    Right,
    Bottom,
    Left,
}

impl Side {
    const ALL: [Self; 4] = [Self::Top, Self::Right, Self::Bottom, Self::Left];

    fn name(self) -> &'static str {
        match self {
            Self::Top => "top",
            Self::Right => "right",
            Self::Bottom => "bottom",
            Self::Left => "left",
        }
    }

    /// Moves `point` straight onto this side of `rect`.
    fn project(self, point: Point, rect: Rect) -> Point {
        match self {
            Self::Top => Point::new(point.x, rect.y),
            Self::Right => Point::new(rect.right(), point.y),
            Self::Bottom => Point::new(point.x, rect.bottom()),
            Self::Left => Point::new(rect.x, point.y),
        }
    }
}
