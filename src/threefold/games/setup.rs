//! How each game starts.

use serde::Deserialize;

use super::table::{half, is_identical};
use super::{BOARD, Game, Table, cell};
use crate::diagnostic::{Diagnostic, Result};
use crate::diagram::Spot;
use crate::threefold::kit::{Card, Cell};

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

impl Table {
    /// No card is dealt twice, so 18 cards of one deck are that whole deck.
    pub(super) fn check_setup(&self, game: Game) -> Result<()> {
        let count = self.piles.len();
        let deck_in_zone =
            || require(self.one_deck_fills(|cell| cell.contrast), "one deck fills the contrast zone");
        let full = || require(count == BOARD.spots().count(), "every cell holds a card");
        match game {
            Game::Halves => full(),
            Game::Raid => full().and_then(|()| deck_in_zone()),
            Game::Homing => {
                let fills = |dark| self.one_deck_fills(|cell| !cell.contrast && cell.dark == dark);
                require(
                    fills(true) && fills(false),
                    "one deck fills the dark plain cells, and one the light",
                )?;
                require(count == 36, "the contrast zone is empty")?;
                require(self.any_card_can_enter(), "a deal from which no card can enter the zone is void")
            }
            Game::Escape => deck_in_zone().and_then(|()| require(count == 18, "the plain cells are empty")),
            Game::Lines | Game::Pile => require(
                count == 1 && self.piles().all(|(spot, pile)| is_identical(pile[0], spot)),
                "one card lies on an identical cell",
            ),
        }
    }

    /// The manual's samples belong to no game, but must give both players the same chances.
    pub(super) fn check_sample(&self, holding: Holding) -> Result<()> {
        require(
            self.piles().all(|(spot, pile)| pile[0].suit == cell(spot).suit),
            "each card lies in a column of its suit",
        )?;
        let hand = |player| -> Vec<Card> {
            self.piles().filter(|(spot, _)| half(*spot) == player).map(|(_, pile)| pile[0]).collect()
        };
        let owner = |card: &Card| (card.deck, matches!(holding, Holding::Group).then_some(card.group));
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

    fn one_deck_fills(&self, region: impl Fn(Cell) -> bool) -> bool {
        let mut decks =
            BOARD.spots().filter(|spot| region(cell(*spot))).map(|spot| Some(self.top(spot)?.deck));
        decks.next().flatten().is_some_and(|first| decks.all(|deck| deck == Some(first)))
    }

    /// The plain cells are full, so the first move of the game can only be into the zone.
    fn any_card_can_enter(&self) -> bool {
        self.piles().any(|(from, pile)| {
            let is_home = |to: Spot| cell(to).contrast && is_identical(pile[0], to);
            BOARD.spots().any(|to| is_home(to) && self.check_way(from, to).is_ok())
        })
    }
}
