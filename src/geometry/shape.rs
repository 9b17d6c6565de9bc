//! Defines the shapes that a piece can be cut to.

use std::sync::Arc;

use kurbo::Shape as _;

use super::outline::{circle, polygon, rounded};
use super::{Mm, Path, Polygon, Size, Transform};

/// A shape fills the box of whatever size it is given.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Shape {
    #[default]
    Rectangle,
    Circle,
    /// Its points lie on the longer axis of its box.
    Hexagon,
    /// One closed path that does not cross itself, scaled to fill the unit square.
    Outline(Arc<Path>),
}

impl Shape {
    /// The distance between a regular hexagon's flat sides, as a share of that between its points.
    pub const HEXAGON_FLATS: f64 = 0.866_025_403_784_438_6;

    /// The shape of `path`, whatever its size and place.
    pub fn of(path: &Path) -> Self {
        let bounds = path.bounding_box();
        let onto_unit = Transform::translate(-bounds.origin().to_vec2())
            .then_scale_non_uniform(bounds.width().recip(), bounds.height().recip());
        Self::Outline(Arc::new(onto_unit * path))
    }

    /// What a kit file and the manifest call it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Rectangle => "rectangle",
            Self::Circle => "circle",
            Self::Hexagon => "hexagon",
            Self::Outline(_) => "outline",
        }
    }

    /// The shape as it is seen from behind.
    pub fn mirrored(&self) -> Self {
        match self {
            Self::Outline(path) => {
                Self::Outline(Arc::new(Transform::new([-1.0, 0.0, 0.0, 1.0, 1.0, 0.0]) * &**path))
            }
            symmetric => symmetric.clone(),
        }
    }

    /// The edge of a piece of this `size`, moved outwards by `margin`. Only a rectangle has a `corner`.
    ///
    /// The path is empty if a negative margin leaves nothing of the piece.
    pub fn path(&self, size: Size, corner: Mm, margin: Mm) -> Path {
        let bounds = size.rect().grown(margin);
        match self {
            _ if bounds.size().shorter() <= Mm::ZERO => Path::new(),
            Self::Rectangle if corner > Mm::ZERO && corner + margin > Mm::ZERO => {
                rounded(bounds, corner + margin)
            }
            Self::Rectangle => bounds.path(),
            Self::Circle => circle(bounds.centre(), bounds.size().shorter() / 2.0),
            Self::Hexagon => hexagon(size, margin),
            Self::Outline(unit) => {
                let path = Transform::scale_non_uniform(size.width.0, size.height.0) * &**unit;
                if margin == Mm::ZERO { path } else { Polygon::of(&path).offset(margin) }
            }
        }
    }
}

fn hexagon(size: Size, margin: Mm) -> Path {
    let points = size.longer() / 2.0 + margin / Shape::HEXAGON_FLATS;
    let flats = size.shorter() / 2.0 + margin;
    let corners = [(1.0, 0.0), (0.5, 1.0), (-0.5, 1.0), (-1.0, 0.0), (-0.5, -1.0), (0.5, -1.0)];
    polygon(corners.map(|(along, across)| {
        let centre = size.rect().centre();
        if size.width > size.height {
            centre.moved(points * along, flats * across)
        } else {
            centre.moved(-flats * across, points * along)
        }
    }))
}
