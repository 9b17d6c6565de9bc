//! Takes the checksums by which a reprint knows that a card or a sheet is still as it was built.
//!
//! A fingerprint depends on what else is in the PDF, and a digest on where the kit lies. These depend on the
//! drawing alone. Manifests store them, so what is summed here must not change.

use kurbo::PathEl;
use serde::{Deserialize, Serialize};

use super::precision::whole;
use crate::checksum::mix;
use crate::frame::{Color, Frame, GlyphRun, Gradient, GradientKind, Group, Item, Shape};
use crate::geometry::Path;
use crate::hash::{Cache, Digest};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ArtworkSum(#[serde(with = "super::summing::hex")] u64);

/// Sums each frame and each glyph once.
#[derive(Default)]
pub struct ArtworkSums {
    frames: Cache<Digest, u64>,
    /// By font, and then by glyph.
    glyphs: Cache<Digest, Cache<u16, u64>>,
}

#[derive(Default)]
struct Sum(u64);

impl Sum {
    fn add<const N: usize>(&mut self, numbers: [u64; N]) {
        self.0 = numbers.into_iter().fold(self.0, mix);
    }

    /// They are rounded, since their last digits may differ from one system to another.
    fn add_floats<const N: usize>(&mut self, numbers: [f64; N]) {
        self.add(numbers.map(|number| whole(number * 1e5) as u64));
    }

    fn add_color(&mut self, Color { rgb, cmyk }: Color) {
        self.add(rgb.0.map(u64::from));
        self.add(cmyk.0.map(u64::from));
    }

    fn add_path(&mut self, path: &Path) {
        for element in path.elements() {
            match *element {
                PathEl::MoveTo(to) => self.add_floats([0.0, to.x, to.y]),
                PathEl::LineTo(to) => self.add_floats([1.0, to.x, to.y]),
                PathEl::QuadTo(control, to) => self.add_floats([2.0, control.x, control.y, to.x, to.y]),
                PathEl::CurveTo(a, b, to) => self.add_floats([3.0, a.x, a.y, b.x, b.y, to.x, to.y]),
                PathEl::ClosePath => self.add_floats([4.0]),
            }
        }
    }

    fn add_shape(&mut self, Shape { path, rule, fill, stroke }: &Shape) {
        self.add_path(path);
        self.add([*rule as u64, fill.is_some().into(), stroke.is_some().into()]);
        if let Some(color) = fill {
            self.add_color(*color);
        }
        if let Some(stroke) = stroke {
            self.add_color(stroke.color);
            self.add([stroke.cap as u64, stroke.join as u64]);
            let dash = stroke.dash.map_or([0.0; 3], |dash| [dash.on.0, dash.off.0, dash.phase.0]);
            self.add_floats([stroke.width.0]);
            self.add_floats(dash);
        }
    }

    fn add_gradient(&mut self, Gradient { area, kind, transform, stops }: &Gradient) {
        self.add_floats((*area).into());
        self.add_floats(transform.as_coeffs());
        if let GradientKind::Radial { focus } = kind {
            self.add_floats([focus.center.x, focus.center.y, focus.radius]);
        }
        for stop in stops {
            self.add_color(stop.color);
            self.add_floats([stop.offset, stop.opacity]);
        }
    }
}

impl ArtworkSums {
    /// The sum of a page, or of the two faces of a card.
    pub fn of<const N: usize>(&self, frames: [&Frame; N]) -> ArtworkSum {
        let mut sum = Sum::default();
        for frame in frames {
            sum.add_floats([frame.size.width.0, frame.size.height.0]);
            sum.add([self.frame(frame)]);
        }
        ArtworkSum(sum.0)
    }

    fn frame(&self, frame: &Frame) -> u64 {
        self.frames.get(frame.digest(), || {
            let mut sum = Sum::default();
            for item in &frame.items {
                match item {
                    Item::Shape(shape) => sum.add_shape(shape),
                    Item::Text(run) => self.add_text(&mut sum, run),
                    Item::Gradient(gradient) => sum.add_gradient(gradient),
                    Item::Group(group) => self.add_group(&mut sum, group),
                    Item::Picture(picture) => {
                        sum.add([picture.image.checksum().into()]);
                        sum.add_floats(picture.image.placement(picture.rect).as_coeffs());
                    }
                }
            }
            sum.0
        })
    }

    fn add_text(&self, sum: &mut Sum, run: &GlyphRun) {
        sum.add_color(run.color);
        sum.add_floats([run.size.0]);
        let outlines = self.glyphs.get_ref(run.font.digest(), Cache::default);
        for (glyph, at) in run.positioned() {
            let outline = outlines.get(glyph.id, || {
                let mut outline = Sum::default();
                outline.add_path(&run.font.outline(glyph.id));
                outline.0
            });
            sum.add([outline]);
            sum.add_floats([at.x.0, at.y.0]);
        }
    }

    fn add_group(&self, sum: &mut Sum, Group { frame, transform, clip, clip_rule, layer }: &Group) {
        sum.add([self.frame(frame)]);
        sum.add_floats(transform.as_coeffs());
        if let Some(clip) = clip {
            sum.add_path(clip);
            sum.add([*clip_rule as u64]);
        }
        if let Some(layer) = layer {
            sum.add_floats([layer.opacity]);
            sum.add([layer.blend as u64]);
            if let Some(mask) = &layer.mask {
                sum.add([self.frame(&mask.frame), mask.is_alpha.into()]);
            }
        }
    }
}
