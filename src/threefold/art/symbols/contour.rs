//! Draws the circular contours that tell the decks apart.

use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::{arc, circle, joined, line, polygon, polyline};
use crate::geometry::{Mm, Path, Point};
use crate::threefold::kit::Contour;

/// A stretch of the circle, in degrees clockwise from straight up.
pub type Stretch = std::ops::Range<f64>;

pub struct Ring {
    pub radius: Mm,
    /// The unit of the pattern, which reaches about this far to either side of the circle.
    pub weight: Mm,
    /// No line is drawn thinner than this.
    pub thinnest: Mm,
    pub color: Color,
}

impl Ring {
    pub fn draw(&self, contour: Contour, stretches: &[Stretch]) -> Frame {
        let Self { radius, weight, thinnest, color } = *self;
        let mut frame = Frame::default();
        for stretch in stretches {
            match (Track { radius, weight, stretch }).pattern(contour) {
                Pattern::Stroked { path, width } => {
                    frame.stroke(path, Stroke::new(color, (weight * width).max(thinnest)).rounded());
                }
                Pattern::Filled(path) => frame.fill(path, color),
            }
        }
        frame
    }
}

enum Pattern {
    /// The line's width is in weights.
    Stroked {
        path: Path,
        width: f64,
    },
    Filled(Path),
}

/// One stretch of a ring. A position on it is `along`, from 0 to 1, and `out` from the circle, in weights.
/// A `pitch` is the length of one repeat of a pattern, also in weights.
struct Track<'a> {
    radius: Mm,
    weight: Mm,
    stretch: &'a Stretch,
}

impl Track<'_> {
    fn pattern(&self, contour: Contour) -> Pattern {
        let stroked = |path, width| Pattern::Stroked { path, width };
        let rails = |offsets: &[f64]| joined(offsets.iter().map(|out| self.arc(0.0, 1.0, *out)));
        let circles = |pitch, radius: f64| {
            self.repeat(pitch, |at, _| circle(self.point(at, 0.0), self.weight * radius))
        };
        let dash = |at: f64, length: f64| self.arc(at - 0.26 * length, at + 0.26 * length, 0.0);
        let ray = |at, _| line(self.point(at, -1.15), self.point(at, 0.75));
        match contour {
            Contour::Single => stroked(rails(&[0.0]), 0.95),
            Contour::Double => stroked(rails(&[-0.62, 0.62]), 0.48),
            Contour::Triple => stroked(rails(&[-0.82, 0.0, 0.82]), 0.32),
            Contour::Beaded => Pattern::Filled(circles(2.15, 0.68)),
            Contour::Chain => stroked(circles(1.7, 0.8), 0.34),
            Contour::Dashed => stroked(self.repeat(7.0, dash), 1.1),
            // The rays are bold and far apart, or from afar they would blur into a double ring.
            Contour::Rayed => stroked(self.repeat(3.5, ray), 1.15),
            Contour::Wavy => stroked(self.wave(8.4, 0.95), 0.8),
            Contour::Braided => stroked(joined([self.wave(6.4, 0.8), self.wave(6.4, -0.8)]), 0.38),
            Contour::Toothed => Pattern::Filled(self.polygons(2.2, &[(-0.5, -0.9), (0.0, 1.0), (0.5, -0.9)])),
            Contour::Studded => {
                Pattern::Filled(self.polygons(3.4, &[(-0.5, 0.0), (0.0, 0.95), (0.5, 0.0), (0.0, -0.95)]))
            }
            Contour::Quartered => {
                let blocks = |from: f64, out: f64| {
                    self.polygons(3.0, &[(from, 0.0), (from, out), (from + 0.5, out), (from + 0.5, 0.0)])
                };
                Pattern::Filled(joined([blocks(-0.5, 0.95), blocks(0.0, -0.95)]))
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

    /// Repeats a motif along the stretch. `motif` is given the middle and the length of each repeat.
    fn repeat(&self, pitch: f64, motif: impl Fn(f64, f64) -> Path) -> Path {
        let repeats = self.repeats(pitch);
        let step = 1.0 / repeats as f64;
        joined((0..repeats).map(|index| motif((index as f64 + 0.5) * step, step)))
    }

    /// Repeats a polygon. Each corner is a share of the repeat from its middle, and a distance out.
    fn polygons(&self, pitch: f64, corners: &[(f64, f64)]) -> Path {
        self.repeat(pitch, |at, step| {
            polygon(corners.iter().map(|(along, out)| self.point(at + along * step, *out)))
        })
    }

    fn wave(&self, pitch: f64, height: f64) -> Path {
        let halves = 2 * self.repeats(pitch);
        let at = |half: usize, part: f64, out: f64| self.point((half as f64 + part) / halves as f64, out);
        let mut path = polyline([at(0, 0.0, height)]);
        for half in 0..halves {
            let from = if half % 2 == 0 { height } else { -height };
            path.curve_to(at(half, 0.4, from), at(half, 0.6, -from), at(half, 1.0, -from));
        }
        path
    }
}
