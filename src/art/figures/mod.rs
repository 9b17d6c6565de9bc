//! The booklet's diagrams.

mod board;
mod cards;
mod field;
mod games;
mod pointers;
mod strategy;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use super::Artwork;
use crate::frame::Frame;
use crate::geometry::{Mm, Point, Size, Transform};
use crate::kit::games::cards::Positions;
use crate::text::{Align, Face, TextStyle};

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

const LABEL_SIZE: Mm = Mm::pt(7.5);
const LABEL_LEADING: Mm = Mm(3.1);

/// The figure at its best size within `room`. `None` if there is no such figure.
pub fn draw(art: &Artwork, name: &str, room: Size) -> Option<Frame> {
    let sketch = Sketch::named(art, name)?;
    let (fixed, (across, down)) = (sketch.fixed, sketch.units);
    let fitting = ((room.width - fixed.width) / across).min((room.height - fixed.height) / down);
    let unit = fitting.min(*sketch.unit.end()).max(*sketch.unit.start());
    let mut frame = Frame::new(sketch.size(unit));
    (sketch.paint)(&mut frame, unit);
    if room.rect().contains(frame.rect()) {
        return Some(frame);
    }
    let scale = frame.size.scale_to_fit(room);
    let mut scaled = Frame::new(frame.size.scaled(scale));
    scaled.group(frame, Transform::scale(scale), None);
    Some(scaled)
}

/// The least room in which the figure reads well. In less, [`draw`] scales it down.
pub fn smallest(art: &Artwork, name: &str) -> Option<Size> {
    Sketch::named(art, name).map(|sketch| sketch.size(*sketch.unit.start()))
}

type Paint<'a> = Box<dyn Fn(&mut Frame, Mm) + 'a>;

/// A figure whose cells or cards, its unit, grow with the room while its labels keep their size.
struct Sketch<'a> {
    /// What the labels take.
    fixed: Size,
    /// Across and down.
    units: (f64, f64),
    /// From the smallest readable to the best.
    unit: RangeInclusive<Mm>,
    paint: Paint<'a>,
}

impl<'a> Sketch<'a> {
    fn named(art: &'a Artwork, name: &str) -> Option<Self> {
        let (small, positions) = (art.of_small_set(), Positions::built_in());
        Some(match name {
            "card-anatomy" => cards::anatomy(art),
            "decks" => cards::decks(art),
            "field" => field::own(art),
            "figure-1" => games::sample(small, &positions.samples[0]),
            "figure-2" => games::sample(small, &positions.samples[1]),
            "figure-3" => games::groups_of_cells(small),
            "beating" => cards::pairs(small, &positions.beating, cards::Relation::Beats),
            "combination" => cards::pairs(small, &positions.combination, cards::Relation::Combines),
            "strategy-protection" => strategy::protection(art),
            "strategy-attack" => strategy::attack(art),
            "strategy-base" => strategy::base(art),
            "strategy-game" => strategy::game(art),
            _ => {
                let (number, part) = name.strip_prefix("game-")?.split_once('-')?;
                let (_, example) =
                    (1..).zip(&positions.games).find(|(known, _)| known.to_string() == number)?;
                match part {
                    "setup" => games::setup(small, example),
                    "move" => games::worked_move(small, example),
                    _ => return None,
                }
            }
        })
    }

    fn size(&self, unit: Mm) -> Size {
        Size::new(self.fixed.width + unit * self.units.0, self.fixed.height + unit * self.units.1)
    }
}

/// Writes `text` with its lines centred on the height of `at`, each no wider than `width`.
fn label(art: &Artwork, frame: &mut Frame, text: &str, at: Point, align: Align, width: Mm) {
    let style = TextStyle::new(Face::Sans, LABEL_SIZE, art.theme.ink);
    let above = (text.lines().count() as f64 - 1.0) / 2.0;
    for (index, line) in text.lines().enumerate() {
        let level = at.moved(Mm::ZERO, LABEL_LEADING * (index as f64 - above));
        art.fonts.line_within(line, style, width).draw_level(frame, level, align);
    }
}
