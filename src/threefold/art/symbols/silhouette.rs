//! Draws the suits' shapes, either flat or cut into facets like a gem.

use kurbo::Shape as _;

use crate::design::Theme;
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::{arc, circle, joined, polygon};
use crate::geometry::{Mm, Path, Point, Transform};
use crate::threefold::kit::{Silhouette, SuitStyle};

/// A colour of less luminance than this carries white numerals.
const DARK: f64 = 0.21;
/// A colour of this luminance or more is too pale to be lightened for its facets.
const PALE: f64 = 0.5;

/// A suit's outline, which reaches about `radius` from the origin.
fn outline(suit: &SuitStyle, radius: Mm) -> Path {
    let unit = match suit.silhouette {
        Silhouette::Drawn => suit.drawn.as_deref().cloned().unwrap_or_default(),
        Silhouette::Diamond => from_svg(
            "M.08-.98Q.6-.56 .98-.08Q1.04 0 .98 .08Q.6 .56 .08 .98\
             Q0 1.04-.08 .98Q-.6 .56-.98 .08Q-1.04 0-.98-.08Q-.6-.56-.08-.98Q0-1.04 .08-.98Z",
        ),
        Silhouette::Sun => rounded_polygon(&star(8, 1.05, 0.73), 0.08),
        Silhouette::Star => rounded_polygon(&star(5, 1.1, 0.61), 0.17),
        Silhouette::Triangle => rounded_polygon(&star(3, 1.22, 0.61), 0.6),
        Silhouette::Hexagon => rounded_polygon(&star(3, 1.02, 1.02), 0.12),
        Silhouette::Square => {
            Transform::rotate(45_f64.to_radians()) * rounded_polygon(&star(2, 1.08, 1.08), 0.16)
        }
        // A suit with no silhouette still needs a shape to show its colour in.
        Silhouette::Circle | Silhouette::None => circle(Point::ORIGIN, Mm(0.9)),
        Silhouette::Clover => clover(),
        Silhouette::Heart => from_svg(
            "M0 1C-.3 .72-.96 .3-.96-.26C-.96-.86-.26-.98 0-.54C.26-.98 .96-.86 .96-.26C.96 .3 .3 .72 0 1Z",
        ),
        Silhouette::Drop => from_svg(
            "M0-1.02C.3-.68 .78-.3 .78 .2C.78 .66 .43 .97 0 .97\
             C-.43 .97-.78 .66-.78 .2C-.78-.3-.3-.68 0-1.02Z",
        ),
        Silhouette::Leaf => {
            from_svg("M.72-.72L.72 0C.72 .42 .42 .72 0 .72L-.72 .72L-.72 0C-.72-.42-.42-.72 0-.72Z")
        }
        Silhouette::Shield => {
            from_svg("M0-.92L.76-.66L.76 0C.76 .5 .4 .82 0 1C-.4 .82-.76 .5-.76 0L-.76-.66Z")
        }
    };
    Transform::scale(radius.0) * unit
}

/// The outline that fills a template's `suit` slot. A suit with no silhouette leaves the slot empty.
pub fn on_a_card(suit: &SuitStyle, radius: Mm) -> Path {
    if suit.silhouette == Silhouette::None { Path::new() } else { outline(suit, radius) }
}

/// Into how many pairs of light and dark facets the shape is cut.
fn facet_pairs(silhouette: Silhouette) -> usize {
    match silhouette {
        Silhouette::Sun => 8,
        Silhouette::Star => 5,
        Silhouette::Square => 4,
        Silhouette::Clover | Silhouette::Triangle | Silhouette::Hexagon | Silhouette::Circle => 3,
        Silhouette::Diamond | Silhouette::Leaf => 2,
        Silhouette::Heart | Silhouette::Drop | Silhouette::Shield => 1,
        Silhouette::None | Silhouette::Drawn => 0,
    }
}

fn from_svg(svg: &str) -> Path {
    Path::from_svg(svg).expect("the built-in outlines parse")
}

/// The corners of a star, which alternate between two radii.
fn star(points: usize, outer: f64, inner: f64) -> Vec<kurbo::Point> {
    let corner = |index: usize| {
        let radius = if index.is_multiple_of(2) { outer } else { inner };
        Point::ORIGIN.towards(180.0 * index as f64 / points as f64, Mm(radius)).into()
    };
    (0..2 * points).map(corner).collect()
}

/// A polygon whose corners are rounded off, starting `reach` before each.
fn rounded_polygon(corners: &[kurbo::Point], reach: f64) -> Path {
    let mut path = Path::new();
    for (index, &corner) in corners.iter().enumerate() {
        let towards =
            |step: usize| corner + (corners[(index + step) % corners.len()] - corner).normalize() * reach;
        let from = towards(corners.len() - 1);
        if index == 0 {
            path.move_to(from)
        } else {
            path.line_to(from)
        }
        path.quad_to(corner, towards(1));
    }
    path.close_path();
    path
}

/// Three round leaves, as one outline.
fn clover() -> Path {
    let spread: f64 = 0.43;
    let leaf: f64 = 0.585;
    let half_sweep = 60.0 + (spread * 60_f64.to_radians().sin() / leaf).asin().to_degrees();
    let mut path = Path::new();
    for degrees in [0.0, 120.0, 240.0] {
        let edge =
            arc(Point::ORIGIN.towards(degrees, Mm(spread)), Mm(leaf), degrees - half_sweep, 2.0 * half_sweep);
        if path.elements().is_empty() {
            path = edge;
        } else {
            // Without its opening move, the arc goes on from the last leaf.
            path.extend(edge.into_iter().skip(1));
        }
    }
    path.close_path();
    path
}

/// The shape in one flat colour, for small sizes. Its `edge` lets it show on a ground as light as itself.
pub fn plain(suit: &SuitStyle, radius: Mm, edge: Stroke) -> Frame {
    let mut frame = Frame::default();
    frame.shape(outline(suit, radius - edge.width / 4.0), Some(suit.color), Some(edge.rounded()));
    frame
}

/// The shape cut like a gem, for large sizes. To save ink, it is white with a coloured rim.
pub fn faceted(suit: &SuitStyle, theme: &Theme, radius: Mm, edge: Stroke) -> Frame {
    let mut frame = Frame::default();
    let shape = outline(suit, radius);
    let mut inside = Frame::default();
    if theme.ink_saver {
        frame.fill(shape.clone(), Color::WHITE);
        inside.stroke(shape.clone(), Stroke::new(suit.color, radius * 0.08 + edge.width * 4.0).rounded());
    } else {
        frame.fill(shape.clone(), suit.color);
        let pairs = facet_pairs(suit.silhouette);
        let half = 180.0 / pairs as f64;
        let wedge = |pair: usize| {
            let rim = [0.0, 0.5, 1.0]
                .map(|part| Point::ORIGIN.towards(half * (2.0 * pair as f64 + part), radius * 2.0));
            polygon([Point::ORIGIN].into_iter().chain(rim))
        };
        inside.fill(joined((0..pairs).map(wedge)), facet_tone(suit.color));
    }
    frame.group(inside, Transform::IDENTITY, Some(shape.clone()));
    frame.stroke(shape, edge.rounded());
    frame
}

/// The colour of every other facet. A value stands out on it nearly as well as on `color` itself.
pub fn facet_tone(color: Color) -> Color {
    const AMBER: Color = Color::new(0xF08A1C, [0, 55, 95, 0]);
    const DEEP: Color = Color::new(0x00303A, [90, 30, 40, 70]);
    match color.rgb.luminance() {
        ..0.12 => color.mixed(AMBER.mixed(color.tint(0.6), 0.3), 0.2),
        ..DARK => color.mixed(DEEP, 0.17),
        PALE.. => color.mixed(AMBER, 0.24),
        _ => color.tint(0.72),
    }
}

/// The colour of a value that stands on the faceted shape.
pub fn value_color(suit: &SuitStyle, theme: &Theme) -> Color {
    if theme.ink_saver || suit.color.rgb.luminance() >= DARK { theme.ink } else { Color::WHITE }
}

/// The share of the radius that a value may take to either side and stay on the shape.
pub fn value_reach(silhouette: Silhouette) -> f64 {
    match silhouette {
        Silhouette::Triangle | Silhouette::Drawn => 0.46,
        Silhouette::Star | Silhouette::Leaf | Silhouette::Drop => 0.53,
        Silhouette::Clover => 0.6,
        _ => 0.63,
    }
}

/// A disc for the value to stand on, if the shape is a user's and would not hold all of it. Otherwise the
/// frame is empty.
pub fn value_disc(suit: &SuitStyle, theme: &Theme, radius: Mm, edge: Stroke) -> Frame {
    let mut frame = Frame::default();
    if suit.silhouette == Silhouette::Drawn && !holds_value(&outline(suit, Mm(1.0))) {
        let color = if theme.ink_saver { Color::WHITE } else { suit.color };
        frame.shape(circle(Point::ORIGIN, radius * 0.62), Some(color), Some(edge));
    }
    frame
}

/// Whether a shape of radius 1 covers a grid of points in the square that a value takes.
fn holds_value(shape: &Path) -> bool {
    let steps = || (-4..=4).map(|step| f64::from(step) * 0.105);
    steps().all(|x| steps().all(|y| shape.contains(kurbo::Point::new(x, y))))
}

/// A white rim, `width` wide, that lifts the shape off a dark or busy ground.
pub fn halo(suit: &SuitStyle, radius: Mm, width: Mm) -> Frame {
    let mut frame = Frame::default();
    frame.stroke(outline(suit, radius), Stroke::new(Color::WHITE, width * 2.0).rounded());
    frame
}
