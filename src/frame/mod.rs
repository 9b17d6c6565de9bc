//! Defines the drawing model. A frame is fully laid out and styled, so exporters decide nothing.

mod color;
mod digest;
mod dots;
mod font;
mod image;
mod items;
mod navigation;
mod near_edge;
mod paint;
mod separation;

use std::sync::Arc;

use kurbo::{Cap, Join, PathEl, Shape as _};

pub use self::color::{Cmyk, Color, Rgb, within_ink_limit};
pub use self::font::{Font, Glyph, GlyphRun};
pub use self::image::{Image, ImageFile, Inks, PressProfile, png_chunks};
pub use self::items::Items;
pub use self::navigation::{Bookmark, Link, LinkTarget};
pub use self::paint::{Blend, FillRule, Gradient, GradientKind, Layer, Mask, Stop};
use crate::geometry::{Mm, Path, Point, Rect, Size, Transform, Turn};

/// A drawing with its origin at the top left. Its items may run past its size, as bleed does.
#[derive(Debug, Clone, Default)]
pub struct Frame {
    pub size: Size,
    /// They are painted in order, so the last lies on top.
    pub items: Items,
}

#[derive(Debug, Clone)]
pub enum Item {
    Shape(Shape),
    Text(GlyphRun),
    Picture(Picture),
    Gradient(Arc<Gradient>),
    Group(Group),
}

/// A path that is filled and then stroked.
#[derive(Debug, Clone)]
pub struct Shape {
    pub path: Path,
    pub rule: FillRule,
    pub fill: Option<Color>,
    pub stroke: Option<Stroke>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Stroke {
    pub color: Color,
    pub width: Mm,
    pub cap: Cap,
    /// Mitres keep within [`Stroke::MITRE_LIMIT`].
    pub join: Join,
    pub dash: Option<Dash>,
    /// Set for a line that is not printed, but that a die cuts or creases along.
    pub die: Option<Die>,
}

/// What a die does along a line. In a PDF each is a spot colour that overprints,
/// so it reaches no process plate.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Die {
    Cut,
    Crease,
}

impl Die {
    pub fn spot_name(self) -> &'static str {
        match self {
            Self::Cut => "CutContour",
            Self::Crease => "Crease",
        }
    }

    /// The colour in which a screen shows the line.
    pub fn color(self) -> Color {
        match self {
            Self::Cut => Color::new(0xEC008C, [0, 100, 0, 0]),
            Self::Crease => Color::new(0x00AEEF, [100, 0, 0, 0]),
        }
    }

    pub fn stroke(self) -> Stroke {
        Stroke { die: Some(self), ..Stroke::new(self.color(), Mm(0.25)).rounded() }
    }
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
    /// The flat colour behind it, if that is known.
    /// Output that allows no transparency blends the image with it.
    pub backdrop: Option<Color>,
}

/// A frame placed within another. Equal frames are written to a file once.
#[derive(Debug, Clone)]
pub struct Group {
    pub frame: Arc<Frame>,
    pub transform: Transform,
    /// The clip is in the coordinates of the parent, so `transform` does not apply to it.
    pub clip: Option<Path>,
    pub clip_rule: FillRule,
    pub layer: Option<Arc<Layer>>,
}

/// Splits a path before each `MoveTo`.
pub fn subpaths(path: &[PathEl]) -> impl Iterator<Item = &[PathEl]> {
    path.chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)))
}

impl Shape {
    pub fn filled(path: Path, color: Color) -> Self {
        Self { path, rule: FillRule::NonZero, fill: Some(color), stroke: None }
    }
}

impl Picture {
    /// Flips the unit square, since a PDF puts the first row of an image at y = 1.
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
        Self { color, width, cap: Cap::Butt, join: Join::Miter, dash: None, die: None }
    }

    pub const fn rounded(self) -> Self {
        Self { cap: Cap::Round, join: Join::Round, ..self }
    }

    /// The area that it covers along `path`.
    pub fn outline(self, path: &Path) -> Path {
        kurbo::stroke(path, &self.to_kurbo(), &kurbo::StrokeOpts::default(), 0.005)
    }

    pub fn to_kurbo(self) -> kurbo::Stroke {
        let solid = kurbo::Stroke::new(self.width.0)
            .with_caps(self.cap)
            .with_join(self.join)
            .with_miter_limit(Self::MITRE_LIMIT);
        match self.dash {
            Some(dash) => solid.with_dashes(dash.start().0, [dash.on.0, dash.off.0]),
            None => solid,
        }
    }

    pub const fn dashed(self, on: Mm, off: Mm) -> Self {
        Self { dash: Some(Dash { on, off, phase: Mm::ZERO }), ..self }
    }
}

impl Frame {
    pub fn new(size: Size) -> Self {
        Self { size, items: Items::default() }
    }

    pub fn rect(&self) -> Rect {
        self.size.rect()
    }

    /// Puts it behind an `Arc`, so that it can be placed many times without being copied.
    pub fn shared(self) -> Arc<Self> {
        Arc::new(self)
    }

    pub fn shape(&mut self, path: Path, fill: Option<Color>, stroke: Option<Stroke>) {
        if !path.is_empty() && (fill.is_some() || stroke.is_some()) {
            self.items.push(Item::Shape(Shape { path, rule: FillRule::NonZero, fill, stroke }));
        }
    }

    pub fn fill(&mut self, path: Path, color: Color) {
        self.shape(path, Some(color), None);
    }

    pub fn stroke(&mut self, path: Path, stroke: Stroke) {
        self.shape(path, None, Some(stroke));
    }

    pub fn group(&mut self, frame: impl Into<Arc<Self>>, transform: Transform, clip: Option<Path>) {
        self.items.push(Item::Group(Group { clip, ..Group::new(frame, transform) }));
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

    /// A box round everything that is painted, if anything is. It is loose around text and sharp corners.
    /// Asking again is cheap.
    pub fn bounds(&self) -> Option<Rect> {
        self.items.bounds()
    }
}

impl Item {
    /// Whether it paints with such a colour. The pixels of a picture and the items of a group do not count.
    pub fn has_color(&self, is_such: impl Fn(Color) -> bool) -> bool {
        match self {
            Self::Shape(shape) => {
                shape.fill.into_iter().chain(shape.stroke.map(|stroke| stroke.color)).any(is_such)
            }
            Self::Text(run) => is_such(run.color),
            Self::Gradient(gradient) => gradient.stops.iter().any(|stop| is_such(stop.color)),
            Self::Picture(_) | Self::Group(_) => false,
        }
    }

    /// Whether it paints only greys. A group always counts as grey: its items are asked separately.
    pub fn is_grey(&self) -> bool {
        match self {
            Self::Picture(picture) => picture.image.is_grey(),
            _ => !self.has_color(|color| color.rgb.grey_level().is_none()),
        }
    }

    pub fn bounds(&self) -> Option<Rect> {
        match self {
            Self::Shape(shape) => {
                let reach = |stroke: Stroke| {
                    let is_round = stroke.join == Join::Round && stroke.cap != Cap::Square;
                    stroke.width * if is_round { 0.5 } else { Stroke::MITRE_LIMIT / 2.0 }
                };
                Some(Rect::from(shape.path.control_box()).grown(shape.stroke.map_or(Mm::ZERO, reach)))
            }
            Self::Text(run) => Some(run.loose_bounds()),
            Self::Picture(picture) => Some(picture.rect),
            Self::Gradient(gradient) => Some(gradient.area),
            Self::Group(group) => group.bounds(),
        }
    }
}

impl Group {
    pub fn new(frame: impl Into<Arc<Frame>>, transform: Transform) -> Self {
        Self { frame: frame.into(), transform, clip: None, clip_rule: FillRule::NonZero, layer: None }
    }

    pub fn mask(&self) -> Option<&Mask> {
        self.layer.as_ref()?.mask.as_ref()
    }

    /// A box round what its mask and its clip may let through, in the parent's coordinates.
    pub fn bounds(&self) -> Option<Rect> {
        let mut bounds = self.frame.bounds()?;
        if let Some(mask) = self.mask() {
            bounds = bounds.overlap(mask.frame.bounds()?)?;
        }
        let bounds = bounds.transformed(self.transform);
        match &self.clip {
            Some(clip) => bounds.overlap(clip.bounding_box().into()),
            None => Some(bounds),
        }
    }
}
