//! Judges which moves each game allows, and makes them.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::rules::{Rules, combines};
use super::{Game, GameSet, Tableau};
use crate::diagnostic::{Diagnostic, Result};
use crate::diagram::{Area, Spot, Step};
use crate::threefold::kit::Card;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Move {
    /// Moves the cards on one cell to another. It is written `D3-D4`.
    Slide { from: Spot, to: Spot },
    /// Lays a card from the stock or the hand. It is written `60Y@E6`. In Caravan, the pile moves there
    /// first.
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
    /// The cell does not have the card's suit and value.
    NotIdentical,
    NoCombination,
    /// The cell shares no side with a card that has been laid.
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

fn require(holds: bool, fault: IllegalMove) -> Result<(), IllegalMove> {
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

impl Tableau {
    /// Says what a move would bring about, or which rule forbids it.
    pub(super) fn judge(&self, rules: Rules, played: Move) -> Result<Outcome, IllegalMove> {
        require(self.set.index_of(played.to()).is_some(), IllegalMove::OffTheField)?;
        match played {
            Move::Slide { from, to } => self.judge_slide(rules, from, to),
            Move::Lay { card, to } => self.judge_lay(rules.game, card, to),
        }
    }

    /// The cell whose cards a move shifts, if there is one.
    pub fn source(&self, game: Game, played: Move) -> Option<Spot> {
        match played {
            Move::Slide { from, .. } => Some(from),
            Move::Lay { .. } if game == Game::Caravan => self.filled.first().copied(),
            Move::Lay { .. } => None,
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
        let mut taken = Vec::new();
        for spot in outcome.taken {
            taken.extend(self.lift(spot));
        }
        Ok(taken)
    }

    /// The card on a cell, if the player whose turn it is may move it.
    pub(super) fn movable_card(&self, rules: Rules, from: Spot) -> Result<Card, IllegalMove> {
        let Some(card) = self.top(from) else { return Err(IllegalMove::NoSuchCard) };
        let set = &*self.set;
        let seat = self.turn % rules.players;
        require(rules.owner(set, card, from).is_none_or(|owner| owner == seat), IllegalMove::NotYours)?;
        let is_raid_target = rules.game == Game::Raid && set.cell(from).contrast;
        require(!is_raid_target && !rules.is_home(set, card, from), IllegalMove::Fixed)?;
        Ok(card)
    }

    fn judge_slide(&self, rules: Rules, from: Spot, to: Spot) -> Result<Outcome, IllegalMove> {
        let set = &*self.set;
        let card = self.movable_card(rules, from)?;
        let check_beats = || match self.top(to) {
            Some(other) => require(rules.beats(set, card, other), IllegalMove::DoesNotBeat),
            None => Err(IllegalMove::NothingToBeat),
        };
        match rules.game {
            Game::Avalanche => {
                require(from.distance(to) == 1, IllegalMove::TooFar)?;
                check_beats()?;
                Ok(Outcome::default())
            }
            Game::Raid => {
                let leaves_suit_line = set.suit_line(from) != set.suit_line(to);
                require(leaves_suit_line && from.step_towards(to).is_some(), IllegalMove::WrongDirection)?;
                require(set.cell(to).contrast, IllegalMove::OutsideTheZone)?;
                check_beats()?;
                Ok(Outcome { taken: vec![to], ..Outcome::default() })
            }
            Game::Homecoming => {
                self.check_way(rules, card, from, to)?;
                let is_home = rules.is_home(set, card, to);
                let is_for_homes_only = rules.homes_in_zone && set.cell(to).contrast;
                require(is_home || !is_for_homes_only, IllegalMove::NotIdentical)?;
                let taken = if is_home && rules.arrivals_leave { vec![to] } else { Vec::new() };
                Ok(Outcome { taken, partners: Vec::new() })
            }
            Game::Neighbours => {
                self.check_way(rules, card, from, to)?;
                let is_partner =
                    |spot: &Spot| *spot != from && self.top(*spot).is_some_and(|other| combines(card, other));
                let partners: Vec<_> = Step::all().map(|step| to.stepped(step)).filter(is_partner).collect();
                require(!partners.is_empty(), IllegalMove::NoCombination)?;
                Ok(Outcome { partners, ..Outcome::default() })
            }
            Game::Mosaic | Game::Caravan => Err(IllegalMove::NotInThisGame),
        }
    }

    fn judge_lay(&self, game: Game, card: Card, to: Spot) -> Result<Outcome, IllegalMove> {
        require(game.has_stock(), IllegalMove::NotInThisGame)?;
        require(self.set.is_identical(card, to), IllegalMove::NotIdentical)?;
        if game == Game::Caravan {
            require(self.filled.first().is_none_or(|pile| pile.distance(to) <= 1), IllegalMove::TooFar)?;
        } else {
            require(self.top(to).is_none(), IllegalMove::Occupied)?;
            let touches = Step::SIDES.iter().any(|step| self.top(to.stepped(*step)).is_some());
            require(touches || self.filled.is_empty(), IllegalMove::TouchesNothing)?;
        }
        require(!self.dealt.contains(&card), IllegalMove::NoSuchCard)?;
        let taken = if game == Game::Mosaic { self.lines_completed(to) } else { Vec::new() };
        Ok(Outcome { taken, ..Outcome::default() })
    }

    /// The cells of the row, the column or both that a card on this cell would fill.
    fn lines_completed(&self, to: Spot) -> Vec<Spot> {
        let is_full = |line: &Area| line.spots().all(|spot| spot == to || self.top(spot).is_some());
        let full = self.set.board.lines_through(to).into_iter().filter(is_full);
        BTreeSet::from_iter(full.flat_map(Area::spots)).into_iter().collect()
    }

    /// Checks a move of any length: it must be straight, end on an empty cell, and pass no card that blocks
    /// it.
    pub(super) fn check_way(
        &self,
        rules: Rules,
        card: Card,
        from: Spot,
        to: Spot,
    ) -> Result<(), IllegalMove> {
        let Some(step) = from.step_towards(to) else { return Err(IllegalMove::WrongDirection) };
        let mut spot = from.stepped(step);
        while spot != to {
            if let Some(other) = self.top(spot)
                && rules.blocks(&self.set, card, other, spot)
            {
                return Err(IllegalMove::Blocked);
            }
            spot = spot.stepped(step);
        }
        require(self.pile(to).is_empty(), IllegalMove::Occupied)
    }
}
