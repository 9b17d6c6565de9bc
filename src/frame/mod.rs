//! The one drawing model. Everything in a frame is resolved, so exporters decide nothing.

mod color;
mod font;
mod image;
mod jpeg;
mod navigation;

use std::sync::Arc;

use kurbo::Shape as _;

pub use self::color::{Cmyk, Color, Rgb};
pub use self::font::{Font, Glyph, GlyphRun};
pub use self::image::{Image, ImageFile};
pub use self::navigation::{Bookmark, Link, LinkTarget};
use crate::geometry::{Mm, Path, Point, Rect, Size, Transform, Turn};

/// A drawing with its origin at the top left. Its items may run past its size, as bleed does.
#[derive(Debug, Clone, Default)]
pub struct Frame {
    pub size: Size,
    /// Painted in order.
    pub items: Vec<Item>,
}

#[derive(Debug, Clone)]
pub enum Item {
    Shape(Shape),
    Text(GlyphRun),
    Picture(Picture),
    Group(Group),
}

/// Filled by the non-zero rule, then stroked.
#[derive(Debug, Clone)]
pub struct Shape {
    pub path: Path,
    pub fill: Option<Color>,
    pub stroke: Option<Stroke>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stroke {
    pub color: Color,
    pub width: Mm,
    /// Round caps and joins; otherwise butt caps, and mitres within [`Stroke::MITRE_LIMIT`].
    pub round: bool,
    pub dash: Option<Dash>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Dash {
    pub on: Mm,
    pub off: Mm,
    /// How far into the pattern the line starts.
    pub phase: Mm,
}

/// An image stretched over a rectangle.
#[derive(Debug, Clone)]
pub struct Picture {
    pub image: Arc<Image>,
    pub rect: Rect,
    /// The colour that lies behind it, for output that allows no transparency.
    pub backdrop: Color,
}

/// Another frame. Groups that share one `Arc` are written to a file once.
#[derive(Debug, Clone)]
pub struct Group {
    pub frame: Arc<Frame>,
    pub transform: Transform,
    /// In the coordinates of the parent.
    pub clip: Option<Path>,
}

impl Picture {
    /// Between the unit square of a picture's pixels and that of a PDF, whose first row lies at y = 1.
    pub const UPSIDE_DOWN: Transform = Transform::new([1.0, 0.0, 0.0, -1.0, 0.0, 1.0]);
}

impl Dash {
    /// The phase within one period, since not every format takes a negative one.
    pub fn start(self) -> Mm {
        Mm(self.phase.0.rem_euclid((self.on + self.off).0))
    }
}

impl Stroke {
    pub const MITRE_LIMIT: f64 = 4.0;

    pub const fn new(color: Color, width: Mm) -> Self {
        Self { color, width, round: false, dash: None }
    }

    pub const fn rounded(self) -> Self {
        Self { round: true, ..self }
    }

    pub const fn dashed(self, on: Mm, off: Mm) -> Self {
        Self { dash: Some(Dash { on, off, phase: Mm::ZERO }), ..self }
    }
}

impl Frame {
    pub fn new(size: Size) -> Self {
        Self { size, items: Vec::new() }
    }

    pub fn rect(&self) -> Rect {
        self.size.rect()
    }

    pub fn shared(self) -> Arc<Self> {
        Arc::new(self)
    }

    pub fn shape(&mut self, path: Path, fill: Option<Color>, stroke: Option<Stroke>) {
        if !path.is_empty() && (fill.is_some() || stroke.is_some()) {
            self.items.push(Item::Shape(Shape { path, fill, stroke }));
        }
    }

    pub fn fill(&mut self, path: Path, color: Color) {
        self.shape(path, Some(color), None);
    }

    pub fn stroke(&mut self, path: Path, stroke: Stroke) {
        self.shape(path, None, Some(stroke));
    }

    pub fn group(&mut self, frame: impl Into<Arc<Self>>, transform: Transform, clip: Option<Path>) {
        self.items.push(Item::Group(Group { frame: frame.into(), transform, clip }));
    }

    pub fn place(&mut self, frame: impl Into<Arc<Self>>, top_left: Point) {
        self.group(frame, top_left.translation(), None);
    }

    /// Turns `frame`, scales it to fit `room`, and centres it there.
    pub fn place_within(&mut self, frame: impl Into<Arc<Self>>, room: Rect, turn: Turn) {
        let frame = frame.into();
        let scale = turn.size(frame.size).scale_to_fit(room.size());
        let transform = turn.placing(frame.size.scaled(scale), room.centre()) * Transform::scale(scale);
        self.group(frame, transform, None);
    }

    pub fn scaled(self, factor: f64) -> Self {
        let mut scaled = Self::new(self.size.scaled(factor));
        scaled.group(self, Transform::scale(factor), None);
        scaled
    }

    /// A box that holds all that is painted; loose around text and sharp corners.
    pub fn bounds(&self) -> Option<Rect> {
        self.items.iter().filter_map(Item::bounds).reduce(Rect::union)
    }
}

impl Item {
    pub fn bounds(&self) -> Option<Rect> {
        match self {
            Self::Shape(shape) => {
                let reach = |stroke: Stroke| {
                    stroke.width * if stroke.round { 0.5 } else { Stroke::MITRE_LIMIT / 2.0 }
                };
                Some(Rect::from(shape.path.control_box()).grown(shape.stroke.map_or(Mm::ZERO, reach)))
            }
            Self::Text(run) => Some(run.loose_bounds()),
            Self::Picture(picture) => Some(picture.rect),
            Self::Group(group) => group.showing(group.frame.bounds()?),
        }
    }
}

impl Group {
    /// What shows of a frame with these bounds, in the coordinates of the parent.
    pub fn showing(&self, bounds: Rect) -> Option<Rect> {
        let bounds = bounds.transformed(self.transform);
        match &self.clip {
            Some(clip) => bounds.overlap(clip.bounding_box().into()),
            None => Some(bounds),
        }
    }
}
