//! The booklet's diagrams.

use super::Artwork;
use crate::frame::Frame;
use crate::geometry::Size;

pub const NAMES: &[&str] = &[
    "card-anatomy",
    "decks",
    "field",
    "figure-1",
    "figure-2",
    "figure-3",
    "beating",
    "combination",
    "game-1-setup",
    "game-1-move",
    "game-2-setup",
    "game-2-move",
    "game-3-setup",
    "game-3-move",
    "game-4-setup",
    "game-4-move",
    "game-5-setup",
    "game-5-move",
    "game-6-setup",
    "game-6-move",
    "strategy-protection",
    "strategy-attack",
    "strategy-base",
    "strategy-game",
];

/// The figure at its best size within `room`. `None` if there is no such figure.
pub fn draw(art: &Artwork, name: &str, room: Size) -> Option<Frame> {
    let size = smallest(art, name)?;
    let mut frame = Frame::new(size.scaled(size.scale_to_fit(room).min(1.3)));
    frame.fill(frame.rect().path(), art.theme.mist);
    Some(frame)
}

/// The least room in which the figure reads well. In less, [`draw`] scales it down.
pub fn smallest(_art: &Artwork, name: &str) -> Option<Size> {
    NAMES.contains(&name).then_some(Size::mm(70.0, 48.0))
}
