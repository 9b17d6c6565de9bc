//! What a designer's drawing needs beyond flat, opaque colour.

use std::sync::Arc;

use super::{Color, Frame};
use crate::geometry::{Rect, Transform};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum FillRule {
    #[default]
    NonZero,
    EvenOdd,
}

/// Paints a rectangle, which a clip gives its shape. The end colours run on past the ends.
#[derive(Debug, Clone)]
pub struct Gradient {
    pub area: Rect,
    pub course: Course,
    /// From the coordinates of the course to those of the frame. It can be inverted.
    pub transform: Transform,
    /// At least two, in order, from 0 to 1. Two at one offset make a sharp edge.
    pub stops: Vec<Stop>,
}

#[derive(Debug, Clone, Copy)]
pub enum Course {
    /// From x = 0 to x = 1.
    Linear,
    /// From this circle to the unit circle.
    Radial { focus: kurbo::Circle },
}

/// Colour and opacity change evenly between stops, each by itself.
#[derive(Debug, Clone, Copy)]
pub struct Stop {
    pub offset: f64,
    pub color: Color,
    pub opacity: f64,
}

/// How a group, once painted by itself, is laid on what lies under it.
#[derive(Debug, Clone)]
pub struct Layer {
    pub opacity: f64,
    pub blend: Blend,
    pub mask: Option<Mask>,
}

pub use resvg::usvg::BlendMode as Blend;

#[derive(Debug, Clone)]
pub struct Mask {
    /// In the coordinates of the group's own frame. Where it paints nothing, nothing shows.
    pub frame: Arc<Frame>,
    /// Whether its opacity alone counts, and not its lightness too.
    pub is_alpha: bool,
}

impl Gradient {
    pub fn is_grey(&self) -> bool {
        self.stops.iter().all(|stop| stop.color.rgb.grey_level().is_some())
    }

    pub fn is_opaque(&self) -> bool {
        self.stops.iter().all(|stop| stop.opacity >= 1.0)
    }
}

impl Layer {
    pub fn of_opacity(opacity: f64) -> Self {
        Self { opacity, blend: Blend::Normal, mask: None }
    }
}
