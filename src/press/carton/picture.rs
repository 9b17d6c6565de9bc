//! Draws a picture of the finished box, seen from above and to the right.

use kurbo::Vec2;

use super::NetPainter;
use crate::frame::{Frame, Stroke};
use crate::geometry::{Insets, Mm, Point, Rect, Size, Transform, Turn};
use crate::press::job::BoxFace;
use crate::press::plan::carton::{BoxKind, Carton};

// Each of these is where a millimetre in one direction on the box goes in the picture.
const RIGHT: Vec2 = Vec2::new(0.9, 0.24);
const NEARER: Vec2 = Vec2::new(-0.52, 0.42);
const FARTHER: Vec2 = Vec2::new(-NEARER.x, -NEARER.y);
const DOWN: Vec2 = Vec2::new(0.0, 0.9);

/// One side of the box that is in sight.
struct Side {
    /// The artwork on it, if any shows.
    face: Option<BoxFace>,
    /// The turn that makes the artwork stand upright.
    turn: Turn,
    size: Size,
    /// Maps a rectangle of `size` into the picture.
    projection: Transform,
}

impl Side {
    fn new(face: Option<BoxFace>, size: Size, top_left: Point, across: Vec2, down: Vec2) -> Self {
        let projection = Transform::new([across.x, across.y, down.x, down.y, top_left.x.0, top_left.y.0]);
        Self { face, turn: Turn::None, size, projection }
    }
}

/// A tuck box stands facing the reader. A two-piece box lies with its lid up.
pub fn finished_box(painter: &mut NetPainter, panel: &mut Frame, carton: &Carton, place: Rect) {
    let [width, face_height, thickness] = carton.inner();
    let (length, height) = match carton.kind() {
        BoxKind::Tuck => (thickness, face_height),
        BoxKind::TwoPiece | BoxKind::Game => (face_height, thickness),
    };
    // The origin is the far left corner of the top.
    let near_left = Point::new(length * NEARER.x, length * NEARER.y);
    let near_right = near_left.moved(width * RIGHT.x, width * RIGHT.y);
    let top = |face| Side::new(face, Size::new(width, length), Point::ORIGIN, RIGHT, NEARER);
    let near = |face, height| Side::new(face, Size::new(width, height), near_left, RIGHT, DOWN);
    let right = |face, height| Side::new(face, Size::new(length, height), near_right, FARTHER, DOWN);
    let sides = match carton.kind() {
        BoxKind::Tuck => vec![
            top(Some(BoxFace::Top)),
            near(Some(BoxFace::Front), height),
            Side { turn: Turn::Right, ..right(Some(BoxFace::Side), height) },
        ],
        // The tray comes first, and the lid covers the upper part of it.
        BoxKind::TwoPiece | BoxKind::Game => vec![
            near(None, height),
            right(None, height),
            top(Some(BoxFace::Front)),
            near(Some(BoxFace::Side), carton.cover_depth()),
            right(Some(BoxFace::Side), carton.cover_depth()),
        ],
    };

    let rightmost = near_right.x + length * FARTHER.x;
    let whole = Rect::new(near_left.x, Mm::ZERO, rightmost - near_left.x, near_right.y + height * DOWN.y);
    let scale = whole.size().scale_to_fit(place.size());
    let onto_page =
        place.centre().translation() * Transform::scale(scale) * whole.centre().translation().inverse();
    let theme = &painter.design.theme;
    let fill = theme.printed_ground();
    let edge = Stroke::new(if theme.ink_saver { theme.muted } else { theme.on_ground }, Mm(0.2)).rounded();
    for Side { face, turn, size, projection } in sides {
        let transform = onto_page * projection;
        panel.fill(transform * size.rect().path(), fill);
        if let Some(face) = face {
            let artwork = painter.face(face, turn.size(size), Insets::default());
            let upright = turn.placing(artwork.size, size.rect().centre());
            panel.group(artwork, transform * upright, None);
        }
        panel.stroke(transform * size.rect().path(), edge);
    }
}
