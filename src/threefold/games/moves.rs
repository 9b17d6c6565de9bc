//! Which moves each game allows, and what they do.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::rules::{Rules, combines};
use super::{Game, GameSet, Table};
use crate::diagnostic::{Diagnostic, Result};
use crate::diagram::{Area, Spot, Step};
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
    /// The card stays where it is for good.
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

    pub(super) fn parse(set: &GameSet, text: &str) -> Result<Self> {
        match (text.split_once('-'), text.split_once('@')) {
            (Some((from, to)), _) => Ok(Self::Slide { from: from.parse()?, to: to.parse()? }),
            (_, Some((card, to))) => Ok(Self::Lay { card: set.parse_card(card)?, to: to.parse()? }),
            _ => Err(Diagnostic::new(format!("`{text}` is not a move"))),
        }
    }
}

impl Table {
    pub(super) fn judge(&self, rules: Rules, played: Move) -> Result<Outcome, IllegalMove> {
        match played {
            _ if self.set.place(played.to()).is_none() => Err(IllegalMove::OffTheField),
            Move::Slide { from, to } => self.judge_slide(rules, from, to),
            Move::Lay { card, to } => self.judge_lay(rules.game, card, to),
        }
    }

    /// The cell whose cards a move shifts, if there is one.
    pub fn source(&self, game: Game, played: Move) -> Option<Spot> {
        match played {
            Move::Slide { from, .. } => Some(from),
            Move::Lay { .. } => self.filled.first().copied().filter(|_| game == Game::Pile),
        }
    }

    /// Makes a move, and returns the cards that it takes.
    pub(super) fn play(&mut self, rules: Rules, played: Move) -> Result<Vec<Card>, IllegalMove> {
        let outcome = self.judge(rules, played)?;
        if let Some(from) = self.source(rules.game, played) {
            let moving = self.lift(from);
            self.put(&moving, played.to());
        }
        if let Move::Lay { card, to } = played {
            self.deal(card, to);
        }
        self.turn += 1;
        Ok(outcome.taken.into_iter().flat_map(|spot| self.lift(spot)).collect())
    }

    /// The card on a cell, if the player whose turn it is may move it.
    pub(super) fn mover(&self, rules: Rules, from: Spot) -> Result<Card, IllegalMove> {
        let Some(card) = self.top(from) else { return Err(IllegalMove::NoSuchCard) };
        let set = &*self.set;
        match rules.owner(set, card, from) {
            Some(seat) if seat != self.turn % rules.players => Err(IllegalMove::NotYours),
            _ if matches!(rules.game, Game::Raid) && set.cell(from).contrast => Err(IllegalMove::Fixed),
            _ if rules.is_home(set, card, from) => Err(IllegalMove::Fixed),
            _ => Ok(card),
        }
    }

    fn judge_slide(&self, rules: Rules, from: Spot, to: Spot) -> Result<Outcome, IllegalMove> {
        let set = &*self.set;
        let card = self.mover(rules, from)?;
        let beat = || match self.top(to) {
            Some(other) => unless(rules.beats(set, card, other), IllegalMove::DoesNotBeat),
            None => Err(IllegalMove::NothingToBeat),
        };
        match rules.game {
            Game::Halves => {
                unless(from.distance(to) == 1, IllegalMove::TooFar)?;
                beat().map(|()| Outcome::default())
            }
            Game::Raid => {
                let leaves_suit_line = set.lines(from).0 != set.lines(to).0;
                unless(leaves_suit_line && from.step_towards(to).is_some(), IllegalMove::WrongDirection)?;
                unless(set.cell(to).contrast, IllegalMove::OutsideTheZone)?;
                beat().map(|()| Outcome { taken: vec![to], ..Outcome::default() })
            }
            Game::Homing => {
                self.check_way(rules, card, from, to)?;
                let is_home = rules.is_home(set, card, to);
                let is_open = !(rules.homes_in_zone && set.cell(to).contrast);
                unless(is_home || is_open, IllegalMove::NotIdentical)?;
                let taken = if is_home && rules.arrivals_leave { vec![to] } else { Vec::new() };
                Ok(Outcome { taken, partners: Vec::new() })
            }
            Game::Escape => {
                self.check_way(rules, card, from, to)?;
                let is_partner =
                    |spot: &Spot| *spot != from && self.top(*spot).is_some_and(|other| combines(card, other));
                let partners: Vec<_> = Step::all().map(|step| to.stepped(step)).filter(is_partner).collect();
                unless(!partners.is_empty(), IllegalMove::NoCombination)?;
                Ok(Outcome { partners, ..Outcome::default() })
            }
            Game::Lines | Game::Pile => Err(IllegalMove::NotInThisGame),
        }
    }

    fn judge_lay(&self, game: Game, card: Card, to: Spot) -> Result<Outcome, IllegalMove> {
        unless(game.has_stock(), IllegalMove::NotInThisGame)?;
        unless(self.set.is_identical(card, to), IllegalMove::NotIdentical)?;
        if game == Game::Pile {
            unless(self.filled.first().is_none_or(|pile| pile.distance(to) <= 1), IllegalMove::TooFar)?;
        } else {
            unless(self.top(to).is_none(), IllegalMove::Occupied)?;
            let touches = Step::SIDES.iter().any(|step| self.top(to.stepped(*step)).is_some());
            unless(touches || self.filled.is_empty(), IllegalMove::TouchesNothing)?;
        }
        unless(!self.dealt.contains(&card), IllegalMove::NoSuchCard)?;
        let taken = if game == Game::Lines { self.lines_completed(to) } else { Vec::new() };
        Ok(Outcome { taken, ..Outcome::default() })
    }

    /// The cells of the row, the column or both that a card on this cell would fill.
    fn lines_completed(&self, to: Spot) -> Vec<Spot> {
        let is_full = |line: &Area| line.spots().all(|spot| spot == to || self.top(spot).is_some());
        let full = self.set.board.lines_through(to).into_iter().filter(is_full);
        BTreeSet::from_iter(full.flat_map(Area::spots)).into_iter().collect()
    }

    /// A long move: straight, to an empty cell, and over no card that blocks it.
    pub(super) fn check_way(
        &self,
        rules: Rules,
        card: Card,
        from: Spot,
        to: Spot,
    ) -> Result<(), IllegalMove> {
        let Some(step) = from.step_towards(to) else { return Err(IllegalMove::WrongDirection) };
        let mut spot = from.stepped(step);
        while spot.column != to.column || spot.row != to.row {
            match self.top(spot) {
                Some(other) if rules.blocks(&self.set, card, other, spot) => {
                    return Err(IllegalMove::Blocked);
                }
                _ => spot = spot.stepped(step),
            }
        }
        if self.pile(to).is_empty() { Ok(()) } else { Err(IllegalMove::Occupied) }
    }
}
