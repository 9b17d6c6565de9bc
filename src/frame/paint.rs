//! Defines what a drawing needs beyond flat, opaque colour: fill rules, gradients, layers and masks.

use std::sync::Arc;

pub use resvg::usvg::BlendMode as Blend;

use super::{Color, Frame};
use crate::geometry::{Rect, Transform};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum FillRule {
    #[default]
    NonZero,
    EvenOdd,
}

/// A gradient that fills a rectangle. For any other shape it is clipped.
/// Its end colours run on past its ends.
#[derive(Debug, Clone)]
pub struct Gradient {
    pub area: Rect,
    pub kind: GradientKind,
    /// Maps the gradient's own coordinates to those of the frame. It is always invertible.
    pub transform: Transform,
    /// There are at least two, with offsets that rise from 0 to 1. Two at one offset make a sharp edge.
    pub stops: Vec<Stop>,
}

#[derive(Debug, Clone, Copy)]
pub enum GradientKind {
    /// Runs from x = 0 to x = 1.
    Linear,
    /// Runs from the `focus` circle to the unit circle.
    Radial { focus: kurbo::Circle },
}

/// Between two stops, colour and opacity are interpolated separately, without premultiplying.
#[derive(Debug, Clone, Copy)]
pub struct Stop {
    pub offset: f64,
    pub color: Color,
    pub opacity: f64,
}

/// How a group is composited: it is painted by itself first, and then laid on what lies under it.
#[derive(Debug, Clone)]
pub struct Layer {
    pub opacity: f64,
    pub blend: Blend,
    pub mask: Option<Mask>,
}

#[derive(Debug, Clone)]
pub struct Mask {
    /// It shares the coordinates of the group's frame, and hides the group wherever it paints nothing.
    pub frame: Arc<Frame>,
    /// Whether it masks by opacity alone. Otherwise its luminance counts too.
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
