//! Which moves each game allows, and what they do.

use std::str::FromStr;

use serde::Deserialize;

use super::table::{half, is_identical, parse_card};
use super::{BOARD, Game, Table, beats, cell, combines};
use crate::diagnostic::{Diagnostic, Result};
use crate::diagram::{Spot, Step};
use crate::threefold::kit::Card;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    /// Of a card on the field: `d3-d4`.
    Slide { from: Spot, to: Spot },
    /// Of a card from the stock or the hand: `60Y@e6`. A wandering pile goes there first.
    Lay { card: Card, to: Spot },
}

/// The rule that forbids a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum IllegalMove {
    NotInThisGame,
    OffTheField,
    NoSuchCard,
    NotYours,
    /// The card is in the contrast zone for good.
    Fixed,
    WrongDirection,
    TooFar,
    Blocked,
    Occupied,
    NothingToBeat,
    OutsideTheZone,
    DoesNotBeat,
    NotIdentical,
    NoCombination,
    TouchesNothing,
}

/// What a legal move brings about.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Outcome {
    /// The cells whose cards the player takes.
    pub taken: Vec<Spot>,
    /// The cards that the moved one forms a combination with.
    pub partners: Vec<Spot>,
}

fn unless(holds: bool, fault: IllegalMove) -> Result<(), IllegalMove> {
    if holds { Ok(()) } else { Err(fault) }
}

impl Move {
    pub fn to(self) -> Spot {
        let (Self::Slide { to, .. } | Self::Lay { to, .. }) = self;
        to
    }
}

impl FromStr for Move {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        match (text.split_once('-'), text.split_once('@')) {
            (Some((from, to)), _) => Ok(Self::Slide { from: from.parse()?, to: to.parse()? }),
            (_, Some((card, to))) => Ok(Self::Lay { card: parse_card(card)?, to: to.parse()? }),
            _ => Err(Diagnostic::new(format!("`{text}` is not a move"))),
        }
    }
}

impl Table {
    pub(super) fn judge(&self, game: Game, played: Move) -> Result<Outcome, IllegalMove> {
        unless(BOARD.contains(played.to()), IllegalMove::OffTheField)?;
        match played {
            Move::Slide { from, to } => self.judge_slide(game, from, to),
            Move::Lay { card, to } => self.judge_lay(game, card, to),
        }
    }

    /// The cell whose cards a move shifts, if there is one.
    pub fn source(&self, game: Game, played: Move) -> Option<Spot> {
        match played {
            Move::Slide { from, .. } => Some(from),
            Move::Lay { .. } => self.piles.keys().copied().next().filter(|_| game == Game::Pile),
        }
    }

    pub(super) fn play(&mut self, game: Game, played: Move) -> Result<(), IllegalMove> {
        let outcome = self.judge(game, played)?;
        let moving = self.source(game, played).and_then(|from| self.piles.remove(&from));
        let pile = self.piles.entry(played.to()).or_default();
        pile.extend(moving.into_iter().flatten());
        if let Move::Lay { card, .. } = played {
            pile.push(card);
            self.dealt.insert(card);
        }
        self.piles.retain(|spot, _| !outcome.taken.contains(spot));
        self.turn += 1;
        Ok(())
    }

    /// The first player has the lower half, the lower deck or the red suit.
    fn judge_slide(&self, game: Game, from: Spot, to: Spot) -> Result<Outcome, IllegalMove> {
        let card = self.top(from).ok_or(IllegalMove::NoSuchCard)?;
        let beat =
            || unless(beats(card, self.top(to).ok_or(IllegalMove::NothingToBeat)?), IllegalMove::DoesNotBeat);
        let mut outcome = Outcome::default();
        match game {
            Game::Halves => {
                unless(half(from) == self.turn % 2, IllegalMove::NotYours)?;
                unless(from.distance(to) == 1, IllegalMove::TooFar)?;
                beat()?;
            }
            Game::Raid => {
                unless(!cell(from).contrast, IllegalMove::Fixed)?;
                unless(
                    from.step_towards(to).is_some_and(|step| step.right != 0),
                    IllegalMove::WrongDirection,
                )?;
                unless(cell(to).contrast, IllegalMove::OutsideTheZone)?;
                beat()?;
                outcome.taken.push(to);
            }
            Game::Homing => {
                let is_second_deck = self.dealt.iter().any(|other| other.deck < card.deck);
                unless(usize::from(is_second_deck) == self.turn % 2, IllegalMove::NotYours)?;
                unless(!cell(from).contrast, IllegalMove::Fixed)?;
                self.check_way(from, to)?;
                unless(!cell(to).contrast || is_identical(card, to), IllegalMove::NotIdentical)?;
            }
            Game::Escape => {
                unless(card.suit as usize == self.turn % 3, IllegalMove::NotYours)?;
                self.check_way(from, to)?;
                let is_partner =
                    |spot: &Spot| *spot != from && self.top(*spot).is_some_and(|other| combines(card, other));
                outcome.partners = Step::all().map(|step| to.stepped(step)).filter(is_partner).collect();
                unless(!outcome.partners.is_empty(), IllegalMove::NoCombination)?;
            }
            Game::Lines | Game::Pile => return Err(IllegalMove::NotInThisGame),
        }
        Ok(outcome)
    }

    fn judge_lay(&self, game: Game, card: Card, to: Spot) -> Result<Outcome, IllegalMove> {
        unless(game.has_stock(), IllegalMove::NotInThisGame)?;
        unless(!self.dealt.contains(&card), IllegalMove::NoSuchCard)?;
        unless(is_identical(card, to), IllegalMove::NotIdentical)?;
        if game == Game::Pile {
            unless(self.piles.keys().all(|pile| pile.distance(to) <= 1), IllegalMove::TooFar)?;
            return Ok(Outcome::default());
        }
        unless(self.top(to).is_none(), IllegalMove::Occupied)?;
        let touches = Step::SIDES.iter().any(|step| self.top(to.stepped(*step)).is_some());
        unless(touches || self.piles.is_empty(), IllegalMove::TouchesNothing)?;
        let is_full = |line: &dyn Fn(&Spot) -> bool| {
            BOARD.spots().filter(line).all(|spot| spot == to || self.top(spot).is_some())
        };
        let (row, column) = (is_full(&|spot| spot.row == to.row), is_full(&|spot| spot.column == to.column));
        let taken =
            BOARD.spots().filter(|spot| (row && spot.row == to.row) || (column && spot.column == to.column));
        Ok(Outcome { taken: taken.collect(), ..Outcome::default() })
    }

    /// A long move: straight, over no card, and to an empty cell.
    pub(super) fn check_way(&self, from: Spot, to: Spot) -> Result<(), IllegalMove> {
        from.step_towards(to).ok_or(IllegalMove::WrongDirection)?;
        unless(from.between(to).all(|spot| self.top(spot).is_none()), IllegalMove::Blocked)?;
        unless(self.top(to).is_none(), IllegalMove::Occupied)
    }
}
