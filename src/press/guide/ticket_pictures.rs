//! Draws the job ticket's diagrams of a card's bleed, cut and safe area, and of a board's folds.

use std::sync::Arc;

use super::sections::Column;
use super::thumbnail::Thumbnails;
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::line;
use crate::geometry::{Mm, Path, Point, Rect, Shape, Size, Transform};
use crate::press::job::{CardFace, CardSize};
use crate::press::plan::{Folds, SetLayout};
use crate::text::Key;

/// One of the lines that a shop measures a card by.
struct Boundary {
    name: Key,
    /// How far outside the cut it lies.
    margin: Mm,
    stroke: Stroke,
}

/// The bleed, the cut and the safe area of a card.
fn boundaries(column: &Column, size: CardSize) -> [Boundary; 3] {
    let theme = &column.design.theme;
    [
        Boundary {
            name: "ticket.card.bleed",
            margin: size.bleed,
            stroke: Stroke::new(theme.muted, Mm(0.25)),
        },
        Boundary { name: "ticket.card.cut", margin: Mm::ZERO, stroke: Stroke::new(theme.ink, Mm(0.4)) },
        Boundary {
            name: "ticket.card.safe",
            margin: -size.safe,
            stroke: Stroke::new(theme.alert, Mm(0.3)).dashed(Mm(1.0), Mm(0.8)),
        },
    ]
}

/// The faces of a card with its bleed, cut and safe area marked, and a legend with the size of each.
pub fn card_boxes(column: &Column, set: &SetLayout, has_backs: bool, drawn: &[Arc<Frame>]) -> Frame {
    const ROOM: Size = Size::mm(44.0, 40.0);
    let design = column.design;
    let boundaries = boundaries(column, set.size);
    let [bleed, cut, safe] = &boundaries;
    let size_of = |boundary: &Boundary| set.size.trim.grown(boundary.margin);
    let scale = size_of(bleed).scale_to_fit(ROOM);
    let card = &set.set.cards[0];
    let faces = [(CardFace::Front, Color::WHITE), (CardFace::Back, design.theme.back)];
    let faces = &faces[..if has_backs && set.set.creases.is_empty() { 2 } else { 1 }];

    let mut frame = Frame::new(Size::new(column.width, ROOM.height));
    let width = size_of(bleed).width * scale + Mm(5.0);
    for (index, &(side, ground)) in faces.iter().enumerate() {
        let centre = Point::new(width * (index as f64 + 0.5) - Mm(2.2), ROOM.height / 2.0);
        let placed = |boundary: &Boundary| Rect::around(centre, size_of(boundary).scaled(scale));
        let face = card.face(side);
        let shrink = placed(cut).top_left().translation() * Transform::scale(scale);
        if column.job.has_own_art {
            // Only the face itself tells how a user's art meets these lines.
            frame.group(Thumbnails::default().of(&drawn[face.0], scale), shrink, Some(placed(bleed).path()));
        } else {
            frame.fill(placed(bleed).path(), ground);
            let room = Size::square(placed(safe).size().shorter().max(Mm(8.0)));
            set.set.art.draw_uncut(&mut frame, face, Rect::around(centre, room));
        }
        for boundary in &boundaries {
            let is_plain_box = set.set.shape == Shape::Rectangle && boundary.margin != Mm::ZERO;
            let path = if is_plain_box {
                placed(boundary).path()
            } else {
                shrink * set.outline(side, boundary.margin)
            };

            if column.job.has_own_art {
                frame.stroke(path.clone(), Stroke::new(Color::WHITE, boundary.stroke.width + Mm(0.3)));
            }
            frame.stroke(path, boundary.stroke);
        }
    }
    let legend_left = width * faces.len() as f64 + Mm(4.0);
    for (index, boundary) in boundaries.iter().enumerate() {
        let at = Point::new(legend_left, ROOM.height / 2.0 + Mm(8.0) * (index as f64 - 1.0));
        frame.stroke(line(at, at.moved(Mm(9.0), Mm::ZERO)), boundary.stroke);
        let text = design.words.fill(boundary.name, &[("size", &design.words.length(size_of(boundary)))]);
        frame.place(column.text(&text, column.width - at.x - Mm(12.0)), at.moved(Mm(12.0), Mm(-2.0)));
    }
    frame
}

/// The board with a line on each fold, and a text that says where they lie. `None` for a board without folds.
pub fn board_folds(column: &Column, board: &Arc<Frame>) -> Option<Frame> {
    const ROOM: Size = Size::mm(56.0, 32.0);
    let design = column.design;
    let whole = board.size;
    let Folds { down, across } = Folds::of(whole);
    let key = match (down, across) {
        (false, false) => return None,
        (true, true) => "ticket.folds.both",
        (true, false) => "ticket.folds.down",
        (false, true) => "ticket.folds.across",
    };
    let scale = whole.scale_to_fit(ROOM);
    let place = Rect::at(Point::mm(2.0, 2.0), whole.scaled(scale));
    let mut frame = Frame::new(Size::new(column.width, place.bottom() + Mm(2.0)));
    let shrink = place.top_left().translation() * Transform::scale(scale);
    frame.group(Thumbnails::default().of(board, scale), shrink, Some(place.path()));
    let mut draw_fold = |fold: Path| {
        frame.stroke(fold.clone(), Stroke::new(Color::WHITE, Mm(1.0)));
        frame.stroke(fold, Stroke::new(design.theme.ink, Mm(0.45)).dashed(Mm(1.6), Mm(1.0)));
    };
    let reach = place.grown(Mm(1.8));
    if down {
        draw_fold(line(reach.point_at(0.5, 0.0), reach.point_at(0.5, 1.0)));
    }
    if across {
        draw_fold(line(reach.point_at(0.0, 0.5), reach.point_at(1.0, 0.5)));
    }
    let left = design.words.length(whole.width / 2.0);
    let top = design.words.length(whole.height / 2.0);
    let folded = design.words.length(Folds::of(whole).applied_to(whole));
    let text = design.words.fill(key, &[("left", &left), ("top", &top), ("folded", &folded)]);
    let at = Point::new(place.right() + Mm(7.0), place.y);
    frame.place(column.text(&text, column.width - at.x), at);
    Some(frame)
}
