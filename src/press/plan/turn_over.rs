//! Describes how a sheet turns over or folds, and so where the back of anything on it lies.

use serde::{Deserialize, Serialize};

use super::Flip;
use crate::geometry::{Mm, Point, Rect, Size, Transform, Turn};

/// The line of the portrait page that a sheet is turned over or folded about.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum TurnOver {
    /// At this distance from the left edge.
    Vertical(Mm),
    /// At this distance from the top edge.
    Horizontal(Mm),
}

/// The place of a card or a booklet page on a sheet.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Slot {
    pub rect: Rect,
    pub turn: Turn,
}

impl TurnOver {
    pub fn of_sheet(paper: Size, flip: Flip) -> Self {
        match flip {
            Flip::Long => Self::Vertical(paper.width / 2.0),
            Flip::Short => Self::Horizontal(paper.height / 2.0),
        }
    }

    /// Maps a point on one side to the point right behind it.
    pub fn transform(self) -> Transform {
        match self {
            Self::Vertical(x) => Transform::new([-1.0, 0.0, 0.0, 1.0, 2.0 * x.0, 0.0]),
            Self::Horizontal(y) => Transform::new([1.0, 0.0, 0.0, -1.0, 0.0, 2.0 * y.0]),
        }
    }

    /// The slot right behind `front`. The tops of both point to the same edge of the paper.
    pub fn behind(self, front: Slot) -> Slot {
        let up = |turn: Turn| turn.transform() * kurbo::Point::new(0.0, -1.0);
        let mirrored_up = self.transform().with_translation(kurbo::Vec2::ZERO) * up(front.turn);
        let turn = Turn::ALL.into_iter().find(|turn| up(*turn) == mirrored_up);
        Slot {
            rect: front.rect.transformed(self.transform()),
            turn: turn.expect("a mirror keeps directions square to the page"),
        }
    }
}

impl Slot {
    pub fn bounds(slots: &[Self]) -> Rect {
        slots.iter().map(|slot| slot.rect).reduce(Rect::union).unwrap_or_default()
    }

    /// Moves `slots` as one, so that their middle is at `centre`.
    pub fn centred(slots: &[Self], centre: Point) -> Vec<Self> {
        let middle = Self::bounds(slots).centre();
        slots
            .iter()
            .map(|slot| Self { rect: slot.rect.moved(centre.x - middle.x, centre.y - middle.y), ..*slot })
            .collect()
    }

    /// The place of a card of this `size` in the middle of the slot. It is turned if it fits only so.
    pub fn holding(self, size: Size) -> Self {
        let room = self.rect.size();
        let other_turn = if self.turn == Turn::None { Turn::Right } else { Turn::None };
        let turn = if room.rect().contains(self.turn.size(size).rect()) { self.turn } else { other_turn };
        let rect = if turn.size(size) == room {
            self.rect
        } else {
            Rect::around(self.rect.centre(), turn.size(size))
        };
        Self { rect, turn }
    }

    /// The left half and the right half, as seen with the slot's content upright.
    pub fn halves(self) -> [Self; 2] {
        let whole = self.turn.size(self.rect.size()).rect();
        let half = |x| Rect { x, width: whole.width / 2.0, ..whole }.transformed(self.placing());
        [Mm::ZERO, whole.width / 2.0].map(|x| Self { rect: half(x), ..self })
    }

    /// The transform that puts an upright frame into the slot.
    pub fn placing(self) -> Transform {
        self.turn.placing(self.turn.size(self.rect.size()), self.rect.centre())
    }
}
