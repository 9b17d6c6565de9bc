//! The circular contours that tell the decks apart.

use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::{arc, circle, joined, line, polygon, polyline};
use crate::geometry::{Mm, Path, Point};
use crate::threefold::kit::Contour;

/// A stretch of the circle, in degrees clockwise from straight up.
pub type Stretch = std::ops::Range<f64>;

pub struct Ring {
    pub radius: Mm,
    /// The pattern keeps this near the radius.
    pub weight: Mm,
    /// No line is drawn thinner.
    pub thinnest: Mm,
    pub color: Color,
}

impl Ring {
    pub fn draw(&self, contour: Contour, stretches: &[Stretch]) -> Frame {
        let Self { radius, weight, thinnest, color } = *self;
        let mut frame = Frame::default();
        for stretch in stretches {
            let (path, line_width) = Track { radius, weight, stretch }.pattern(contour);
            match line_width {
                Some(width) => {
                    frame.stroke(path, Stroke::new(color, (weight * width).max(thinnest)).rounded())
                }
                None => frame.fill(path, color),
            }
        }
        frame
    }
}

/// Positions run from 0 to 1 along the stretch, and in weights outwards from the circle.
struct Track<'a> {
    radius: Mm,
    weight: Mm,
    stretch: &'a Stretch,
}

impl Track<'_> {
    /// The outline, and the width in weights to stroke it with; it is filled if there is none.
    fn pattern(&self, contour: Contour) -> (Path, Option<f64>) {
        let rails = |offsets: &[f64]| joined(offsets.iter().map(|out| self.arc(0.0, 1.0, *out)));
        let rings = |pitch, radius: f64| {
            self.repeat(pitch, |at, _| circle(self.point(at, 0.0), self.weight * radius))
        };
        match contour {
            Contour::Single => (rails(&[0.0]), Some(0.95)),
            Contour::Double => (rails(&[-0.62, 0.62]), Some(0.48)),
            Contour::Triple => (rails(&[-0.82, 0.0, 0.82]), Some(0.32)),
            Contour::Beaded => (rings(2.15, 0.68), None),
            Contour::Chain => (rings(1.7, 0.8), Some(0.34)),
            Contour::Dashed => {
                (self.repeat(7.0, |at, step| self.arc(at - 0.26 * step, at + 0.26 * step, 0.0)), Some(1.1))
            }
            // Bold and far apart, or from afar it would blur into a double ring.
            Contour::Rayed => {
                (self.repeat(3.5, |at, _| line(self.point(at, -1.15), self.point(at, 0.75))), Some(1.15))
            }
            Contour::Wavy => (self.wave(8.4, 0.95), Some(0.8)),
            Contour::Braided => (joined([self.wave(6.4, 0.8), self.wave(6.4, -0.8)]), Some(0.38)),
            Contour::Toothed => (self.tiles(2.2, &[(-0.5, -0.9), (0.0, 1.0), (0.5, -0.9)]), None),
            Contour::Studded => {
                (self.tiles(3.4, &[(-0.5, 0.0), (0.0, 0.95), (0.5, 0.0), (0.0, -0.95)]), None)
            }
            Contour::Quartered => {
                let block =
                    |from: f64, out: f64| [(from, 0.0), (from, out), (from + 0.5, out), (from + 0.5, 0.0)];
                (joined([self.tiles(3.0, &block(-0.5, 0.95)), self.tiles(3.0, &block(0.0, -0.95))]), None)
            }
        }
    }

    fn sweep(&self) -> f64 {
        self.stretch.end - self.stretch.start
    }

    fn point(&self, along: f64, out: f64) -> Point {
        Point::ORIGIN.towards(self.stretch.start + self.sweep() * along, self.radius + self.weight * out)
    }

    fn arc(&self, from: f64, to: f64, out: f64) -> Path {
        let start = self.stretch.start + self.sweep() * from;
        arc(Point::ORIGIN, self.radius + self.weight * out, start, self.sweep() * (to - from))
    }

    /// How many repeats of about `pitch` weights fill the stretch.
    fn repeats(&self, pitch: f64) -> usize {
        (self.radius * self.sweep().to_radians() / (self.weight * pitch)).round().max(1.0) as usize
    }

    /// `motif` gets the middle and the length of each repeat.
    fn repeat(&self, pitch: f64, motif: impl Fn(f64, f64) -> Path) -> Path {
        let repeats = self.repeats(pitch);
        let step = 1.0 / repeats as f64;
        joined((0..repeats).map(|index| motif((index as f64 + 0.5) * step, step)))
    }

    fn tiles(&self, pitch: f64, corners: &[(f64, f64)]) -> Path {
        self.repeat(pitch, |at, step| {
            polygon(corners.iter().map(|(along, out)| self.point(at + along * step, *out)))
        })
    }

    fn wave(&self, pitch: f64, height: f64) -> Path {
        let halves = 2 * self.repeats(pitch);
        let at = |half: usize, part: f64, out: f64| self.point((half as f64 + part) / halves as f64, out);
        let mut path = polyline([at(0, 0.0, height)]);
        for half in 0..halves {
            let from = [height, -height][half % 2];
            path.curve_to(at(half, 0.4, from), at(half, 0.6, -from), at(half, 1.0, -from));
        }
        path
    }
}
