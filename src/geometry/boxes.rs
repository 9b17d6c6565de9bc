//! Points, sizes, rectangles and quarter turns.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Mm, Path, Transform, parse_lengths};
use crate::diagnostic::{Diagnostic, Result};

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Point {
    pub x: Mm,
    pub y: Mm,
}

impl Point {
    pub const ORIGIN: Self = Self::mm(0.0, 0.0);

    pub const fn new(x: Mm, y: Mm) -> Self {
        Self { x, y }
    }

    pub const fn mm(x: f64, y: f64) -> Self {
        Self::new(Mm(x), Mm(y))
    }

    pub fn moved(self, right: Mm, down: Mm) -> Self {
        Self::new(self.x + right, self.y + down)
    }

    /// The point `distance` away, at `degrees` clockwise from straight up.
    pub fn towards(self, degrees: f64, distance: Mm) -> Self {
        let (sin, cos) = degrees.to_radians().sin_cos();
        self.moved(distance * sin, distance * -cos)
    }

    pub fn transformed(self, transform: Transform) -> Self {
        let point = transform * kurbo::Point::from(self);
        Self::mm(point.x, point.y)
    }

    /// The transform that carries the origin here.
    pub fn translation(self) -> Transform {
        Transform::translate((self.x.0, self.y.0))
    }
}

impl From<Point> for kurbo::Point {
    fn from(point: Point) -> Self {
        Self::new(point.x.0, point.y.0)
    }
}

/// In JSON, `[width, height]`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f64; 2]", into = "[f64; 2]")]
pub struct Size {
    pub width: Mm,
    pub height: Mm,
}

impl Size {
    pub const POKER: Self = Self::new(Mm::inches(2.5), Mm::inches(3.5));

    /// The sizes of card that have a name.
    pub const CARDS: [(&str, Self); 6] = [
        ("poker", Self::POKER),
        ("bridge", Self::new(Mm::inches(2.25), Mm::inches(3.5))),
        ("tarot", Self::new(Mm::inches(2.75), Mm::inches(4.75))),
        ("mini", Self::new(Mm::inches(1.75), Mm::inches(2.5))),
        ("mini-us", Self::mm(41.0, 63.0)),
        ("mini-euro", Self::mm(44.0, 68.0)),
    ];

    pub const fn new(width: Mm, height: Mm) -> Self {
        Self { width, height }
    }

    pub const fn mm(width: f64, height: f64) -> Self {
        Self::new(Mm(width), Mm(height))
    }

    pub const fn square(side: Mm) -> Self {
        Self::new(side, side)
    }

    pub fn swapped(self) -> Self {
        Self::new(self.height, self.width)
    }

    pub fn shorter(self) -> Mm {
        self.width.min(self.height)
    }

    pub fn longer(self) -> Mm {
        self.width.max(self.height)
    }

    /// The larger of the differences between their widths and their heights.
    pub fn distance(self, other: Self) -> Mm {
        (self.width - other.width).abs().max((self.height - other.height).abs())
    }

    pub fn scaled(self, factor: f64) -> Self {
        Self::new(self.width * factor, self.height * factor)
    }

    /// The largest scale at which this size goes into `room`.
    pub fn scale_to_fit(self, room: Self) -> f64 {
        (room.width / self.width).min(room.height / self.height)
    }

    /// A rectangle of this size at the origin.
    pub fn rect(self) -> Rect {
        Rect::at(Point::ORIGIN, self)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} × {}", self.width, self.height)
    }
}

/// `LEN` for a square, `WxH`, or the name of a card's size. Both sides are positive.
impl FromStr for Size {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim().to_lowercase().replace([' ', '_'], "-");
        if let Some((_, size)) = Self::CARDS.iter().find(|(known, _)| *known == name) {
            return Ok(*size);
        } else if name.chars().filter(|sign| sign.is_alphabetic()).count() > 3
            && !name.contains(char::is_numeric)
        {
            return Err(Diagnostic::unknown(
                "size",
                text,
                Self::CARDS.map(|(name, _)| name).into_iter().chain(["LEN", "WxH"]),
            ));
        }
        match parse_lengths(text, &['x', '×', 'х', '*']).as_deref() {
            Ok(&[side]) if side > Mm::ZERO => Ok(Self::square(side)),
            Ok(&[width, height]) if width.min(height) > Mm::ZERO => Ok(Self::new(width, height)),
            _ => Err(Diagnostic::new(format!("`{text}` is not a size above zero"))
                .hint("write one length or two, such as 45mm, 63x88, 2.5x3.5in or 2½x3½in")),
        }
    }
}

fn to_microns<const N: usize>(lengths: [Mm; N]) -> [f64; N] {
    lengths.map(|length| length.rounded_to_microns().0)
}

impl From<[f64; 2]> for Size {
    fn from([width, height]: [f64; 2]) -> Self {
        Self::mm(width, height)
    }
}

impl From<Size> for [f64; 2] {
    fn from(size: Size) -> Self {
        to_microns([size.width, size.height])
    }
}

/// In JSON, `[x, y, width, height]`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f64; 4]", into = "[f64; 4]")]
pub struct Rect {
    pub x: Mm,
    pub y: Mm,
    pub width: Mm,
    pub height: Mm,
}

impl Rect {
    pub const fn new(x: Mm, y: Mm, width: Mm, height: Mm) -> Self {
        Self { x, y, width, height }
    }

    pub const fn mm(x: f64, y: f64, width: f64, height: f64) -> Self {
        Self::new(Mm(x), Mm(y), Mm(width), Mm(height))
    }

    pub fn at(top_left: Point, size: Size) -> Self {
        Self::new(top_left.x, top_left.y, size.width, size.height)
    }

    pub fn around(centre: Point, size: Size) -> Self {
        Self::at(centre.moved(-size.width / 2.0, -size.height / 2.0), size)
    }

    pub fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    pub fn right(self) -> Mm {
        self.x + self.width
    }

    pub fn bottom(self) -> Mm {
        self.y + self.height
    }

    pub fn top_left(self) -> Point {
        Point::new(self.x, self.y)
    }

    pub fn centre(self) -> Point {
        self.point_at(0.5, 0.5)
    }

    /// The point at these fractions of the width and height.
    pub fn point_at(self, across: f64, down: f64) -> Point {
        self.top_left().moved(self.width * across, self.height * down)
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Point; 4] {
        [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(x, y)| self.point_at(x, y))
    }

    /// Larger by `by` on every side; smaller if that is negative.
    pub fn grown(self, by: Mm) -> Self {
        self.inset(Insets::all(-by))
    }

    pub fn inset(self, by: Insets) -> Self {
        let width = self.width - by.left - by.right;
        let height = self.height - by.top - by.bottom;
        Self::new(self.x + by.left, self.y + by.top, width, height)
    }

    pub fn moved(self, right: Mm, down: Mm) -> Self {
        Self::at(self.top_left().moved(right, down), self.size())
    }

    pub fn union(self, other: Self) -> Self {
        kurbo::Rect::from(self).union(other.into()).into()
    }

    /// The shared part, which has no area if there is none.
    pub fn intersection(self, other: Self) -> Self {
        kurbo::Rect::from(self).intersect(other.into()).into()
    }

    /// The shared part, if it has any area.
    pub fn overlap(self, other: Self) -> Option<Self> {
        Some(self.intersection(other)).filter(|part| part.width > Mm::ZERO && part.height > Mm::ZERO)
    }

    /// Whether `other` lies inside, forgiving rounding.
    pub fn contains(self, other: Self) -> bool {
        self.x.fits(other.x)
            && self.y.fits(other.y)
            && other.right().fits(self.right())
            && other.bottom().fits(self.bottom())
    }

    /// The bounds of this rectangle under `transform`.
    pub fn transformed(self, transform: Transform) -> Self {
        transform.transform_rect_bbox(self.into()).into()
    }

    pub fn path(self) -> Path {
        super::outline::polygon(self.corners())
    }
}

impl From<Rect> for kurbo::Rect {
    fn from(rect: Rect) -> Self {
        Self::new(rect.x.0, rect.y.0, rect.right().0, rect.bottom().0)
    }
}

impl From<kurbo::Rect> for Rect {
    fn from(rect: kurbo::Rect) -> Self {
        Self::mm(rect.x0, rect.y0, rect.width(), rect.height())
    }
}

impl From<[f64; 4]> for Rect {
    fn from([x, y, width, height]: [f64; 4]) -> Self {
        Self::mm(x, y, width, height)
    }
}

impl From<Rect> for [f64; 4] {
    fn from(rect: Rect) -> Self {
        to_microns([rect.x, rect.y, rect.width, rect.height])
    }
}

/// A distance from each edge. In JSON, `[top, right, bottom, left]`.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f64; 4]", into = "[f64; 4]")]
pub struct Insets {
    pub top: Mm,
    pub right: Mm,
    pub bottom: Mm,
    pub left: Mm,
}

impl Insets {
    pub const fn all(length: Mm) -> Self {
        Self { top: length, right: length, bottom: length, left: length }
    }
}

impl From<[f64; 4]> for Insets {
    fn from(sides: [f64; 4]) -> Self {
        let [top, right, bottom, left] = sides.map(Mm);
        Self { top, right, bottom, left }
    }
}

impl From<Insets> for [f64; 4] {
    fn from(insets: Insets) -> Self {
        to_microns([insets.top, insets.right, insets.bottom, insets.left])
    }
}

/// A rotation by whole quarters, clockwise. In JSON, degrees.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "u16", into = "u16")]
pub enum Turn {
    #[default]
    None,
    Right,
    Half,
    Left,
}

impl Turn {
    pub const ALL: [Self; 4] = [Self::None, Self::Right, Self::Half, Self::Left];

    pub fn then(self, other: Self) -> Self {
        Self::ALL[(self as usize + other as usize) % 4]
    }

    /// The room that `size` takes once turned.
    pub fn size(self, size: Size) -> Size {
        if matches!(self, Self::Right | Self::Left) { size.swapped() } else { size }
    }

    /// About the origin, with exact coefficients.
    pub fn transform(self) -> Transform {
        let (cos, sin) = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)][self as usize];
        Transform::new([cos, sin, -sin, cos, 0.0, 0.0])
    }

    /// Turns a box of `size` at the origin, and puts its centre at `centre`.
    pub fn placing(self, size: Size, centre: Point) -> Transform {
        centre.translation() * self.transform() * size.rect().centre().translation().inverse()
    }
}

impl From<Turn> for u16 {
    fn from(turn: Turn) -> Self {
        turn as u16 * 90
    }
}

impl TryFrom<u16> for Turn {
    type Error = String;

    fn try_from(degrees: u16) -> Result<Self, String> {
        let turn = Self::ALL.into_iter().find(|turn| u16::from(*turn) == degrees);
        turn.ok_or_else(|| format!("a rotation is 0, 90, 180 or 270, not {degrees}"))
    }
}
