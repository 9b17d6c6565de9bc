//! The job ticket's drawings of the card and of the board.

use std::sync::Arc;

use super::sections::Column;
use super::thumbnail::Thumbnails;
use crate::frame::{Color, Frame, Stroke};
use crate::geometry::outline::{line, rounded};
use crate::geometry::{Mm, Point, Rect, Size, Transform};
use crate::press::plan::{SetLayout, folds};

/// The faces of a card with its bleed, cut and safe area marked, and the size of each.
pub fn card_boxes(column: &Column, set: &SetLayout, has_backs: bool, drawn: &[Arc<Frame>]) -> Frame {
    const ROOM: Size = Size::mm(44.0, 40.0);
    let design = column.design;
    let theme = &column.design.theme;
    let size = set.size;
    let trim = set.size.trim.rect();
    let boxes = [
        ("ticket.card.bleed", trim.grown(size.bleed), Stroke::new(theme.muted, Mm(0.25))),
        ("ticket.card.cut", trim, Stroke::new(theme.ink, Mm(0.4))),
        (
            "ticket.card.safe",
            trim.grown(-size.safe),
            Stroke::new(theme.alert, Mm(0.3)).dashed(Mm(1.0), Mm(0.8)),
        ),
    ];
    let scale = boxes[0].1.size().scale_to_fit(ROOM);
    let card = &set.set.cards[0];
    let faces = [(card.front, Color::WHITE), (card.back, theme.back)];
    let faces = &faces[..if has_backs { 2 } else { 1 }];

    let mut frame = Frame::new(Size::new(column.width, ROOM.height));
    let width = boxes[0].1.width * scale + Mm(5.0);
    for (index, &(face, ground)) in faces.iter().enumerate() {
        let centre = Point::new(width * (index as f64 + 0.5) - Mm(2.2), ROOM.height / 2.0);
        let placed = |rect: Rect| Rect::around(centre, rect.size().scaled(scale));
        if column.job.has_own_art {
            // Only the face itself tells how a user's art meets these lines.
            let shrink = placed(trim).top_left().translation() * Transform::scale(scale);
            frame.group(
                Thumbnails::default().of(&drawn[face.0], scale),
                shrink,
                Some(placed(boxes[0].1).path()),
            );
        } else {
            frame.fill(placed(boxes[0].1).path(), ground);
            let side = placed(boxes[2].1).size().shorter().max(Mm(8.0));
            set.set.art.draw_uncut(&mut frame, face, Rect::around(centre, Size::square(side)));
        }
        for ((_, rect, stroke), corner) in boxes.into_iter().zip([Mm::ZERO, size.corner * scale, Mm::ZERO]) {
            if column.job.has_own_art {
                frame
                    .stroke(rounded(placed(rect), corner), Stroke::new(Color::WHITE, stroke.width + Mm(0.3)));
            }
            frame.stroke(rounded(placed(rect), corner), stroke);
        }
    }
    for (index, (name, rect, stroke)) in boxes.into_iter().enumerate() {
        let at = Point::new(
            width * faces.len() as f64 + Mm(4.0),
            ROOM.height / 2.0 + Mm(8.0) * (index as f64 - 1.0),
        );
        frame.stroke(line(at, at.moved(Mm(9.0), Mm::ZERO)), stroke);
        let text = design.words.fill(name, &[("size", &design.words.length(rect.size()))]);
        frame.place(column.text(&text, column.width - at.x - Mm(12.0)), at.moved(Mm(12.0), Mm(-2.0)));
    }
    frame
}

/// The board with a line on each fold, and where those lie. `None` for a board that lies flat.
pub fn board_folds(column: &Column, board: &Arc<Frame>) -> Option<Frame> {
    const ROOM: Size = Size::mm(56.0, 32.0);
    let design = column.design;
    let whole = board.size;
    let [down, across] = folds(board.size);
    let key = match (down, across) {
        (false, false) => return None,
        (true, true) => "ticket.folds.both",
        (true, false) => "ticket.folds.down",
        (false, true) => "ticket.folds.across",
    };
    let scale = whole.scale_to_fit(ROOM);
    let place = Rect::at(Point::mm(2.0, 2.0), whole.scaled(scale));
    let mut frame = Frame::new(Size::new(column.width, place.bottom() + Mm(2.0)));
    frame.group(
        Thumbnails::default().of(board, scale),
        place.top_left().translation() * Transform::scale(scale),
        Some(place.path()),
    );
    let reach = place.grown(Mm(1.8));
    for (_, [from, to]) in [(down, [(0.5, 0.0), (0.5, 1.0)]), (across, [(0.0, 0.5), (1.0, 0.5)])]
        .into_iter()
        .filter(|(folds, _)| *folds)
    {
        let fold = line(reach.point_at(from.0, from.1), reach.point_at(to.0, to.1));
        frame.stroke(fold.clone(), Stroke::new(Color::WHITE, Mm(1.0)));
        frame.stroke(fold, Stroke::new(design.theme.ink, Mm(0.45)).dashed(Mm(1.6), Mm(1.0)));
    }
    let part = |side: Mm, folds: bool| if folds { side / 2.0 } else { side };
    let [left, top] = [whole.width, whole.height].map(|side| design.words.length(side / 2.0));
    let folded = design.words.length(Size::new(part(whole.width, down), part(whole.height, across)));
    let text = design.words.fill(key, &[("left", &left), ("top", &top), ("folded", &folded)]);
    let at = Point::new(place.right() + Mm(7.0), place.y);
    frame.place(column.text(&text, column.width - at.x), at);
    Some(frame)
}
