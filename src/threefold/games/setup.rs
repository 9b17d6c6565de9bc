//! Checks that a deal is one that its game may start from.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::rules::Rules;
use super::{Game, Tableau};
use crate::diagnostic::{Diagnostic, Result};
use crate::diagram::Spot;
use crate::threefold::kit::{Card, DeckId};

/// What each player holds in a sample start.
#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Holding {
    Deck,
    Group,
}

fn require(holds: bool, rule: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(Diagnostic::new(format!("the deal breaks a rule: {rule}"))) }
}

impl Tableau {
    pub(super) fn check_setup(&self, game: Game) -> Result<()> {
        let count = self.filled.len();
        let check_field_is_full =
            || require(count == self.set.board.spots().count(), "every cell holds a card");
        match game {
            Game::Avalanche => check_field_is_full(),
            Game::Raid => {
                check_field_is_full()?;
                self.check_zone_holds_whole_decks()
            }
            Game::Homecoming => self.check_homecoming(),
            Game::Neighbours => {
                self.check_zone_holds_whole_decks()?;
                require(count == self.set.zone_cells(), "the plain cells are empty")
            }
            Game::Mosaic | Game::Caravan => require(
                count == 1 && self.piles().all(|(spot, pile)| self.set.is_identical(pile[0], spot)),
                "one card lies on an identical cell",
            ),
        }
    }

    /// No card is dealt twice, so if the zone is full with as few decks as can fill it, they are whole.
    fn check_zone_holds_whole_decks(&self) -> Result<()> {
        let decks = self.decks_filling(|spot| self.set.cell(spot).contrast).unwrap_or_default();
        require(decks.len() == self.set.zone_decks, "no deck but a whole one fills the contrast zone")
    }

    fn check_homecoming(&self) -> Result<()> {
        let set = &self.set;
        let only_seat_on = |dark: bool| {
            let decks = self.decks_filling(|spot| set.is_near_zone(spot) && set.cell(spot).dark == dark)?;
            let seats: BTreeSet<usize> = decks.iter().map(|deck| deck.index() / set.zone_decks).collect();
            if seats.len() == 1 { seats.first().copied() } else { None }
        };
        require(
            matches!([only_seat_on(true), only_seat_on(false)], [Some(0), Some(1)] | [Some(1), Some(0)]),
            "one player's cards fill the dark plain cells near the zone, and the other's the light",
        )?;
        require(
            self.filled.len() == 2 * set.zone_cells(),
            "the contrast zone is empty, and so is any farther cell",
        )?;
        require(
            self.any_card_can_enter(Game::Homecoming.into()),
            "a deal from which no card can enter the zone is void",
        )
    }

    /// The manual's samples belong to no game, but must give both players the same chances.
    pub(super) fn check_sample(&self, holding: Holding) -> Result<()> {
        require(
            self.piles().all(|(spot, pile)| pile[0].suit == self.set.cell(spot).suit),
            "each card lies in a column of its suit",
        )?;
        let hand = |player| -> Vec<Card> {
            self.piles()
                .filter(|(spot, _)| self.set.half(*spot) == Some(player))
                .map(|(_, pile)| pile[0])
                .collect()
        };
        let owner = |card: &Card| match holding {
            Holding::Deck => (card.deck, None),
            Holding::Group => (card.deck, Some(card.group)),
        };
        let hands = [hand(0), hand(1)];
        let unmixed = hands.iter().all(|hand| hand.iter().all(|card| owner(card) == owner(&hand[0])));
        require(
            unmixed && hands[0].first().map(owner) != hands[1].first().map(owner),
            "each player has a deck or a group of their own",
        )?;
        let [lower, upper] = hands.map(|hand| {
            let mut values: Vec<_> = hand.iter().map(|card| card.value).collect();
            values.sort();
            values
        });
        require(lower == upper, "both players have the same values")
    }

    /// The decks of the cards in a region, or `None` if one of its cells is empty.
    fn decks_filling(&self, region: impl Fn(Spot) -> bool) -> Option<BTreeSet<DeckId>> {
        self.set.board.spots().filter(|spot| region(*spot)).map(|spot| Some(self.top(spot)?.deck)).collect()
    }

    /// Whether any card of Homecoming has a clear way home as the cards lie.
    pub(super) fn any_card_can_enter(&self, rules: Rules) -> bool {
        let zone: Vec<Spot> = self.set.board.spots().filter(|spot| self.set.cell(*spot).contrast).collect();
        self.piles().any(|(from, pile)| {
            let is_home = |to: Spot| rules.is_home(&self.set, pile[0], to);
            zone.iter().any(|to| is_home(*to) && self.check_way(rules, pile[0], from, *to).is_ok())
        })
    }
}
