//! Shuffles and deals the cards of a simulated game, as each game's setup says.

use super::simulation::Simulation;
use crate::diagram::Spot;
use crate::threefold::kit::{Card, GroupId};

impl Simulation<'_> {
    /// Shuffles the chosen cards onto the chosen cells. There must be as many of each.
    pub fn spread(&mut self, has_card: impl Fn(Card) -> bool, has_cell: impl Fn(Spot) -> bool) {
        let mut cards: Vec<Card> = self.set.cards.iter().copied().filter(|card| has_card(*card)).collect();
        for spot in self.set.board.spots().filter(|spot| has_cell(*spot)) {
            self.tableau.deal(self.rng.draw(&mut cards).expect("a card for each cell"), spot);
        }
        assert!(cards.is_empty(), "a cell for each card");
    }

    pub fn fill_field(&mut self) {
        self.spread(|_| true, |_| true);
    }

    /// Fills the contrast zone with the first decks.
    pub fn fill_zone(&mut self) {
        let set = self.set;
        self.spread(|card| card.deck.index() < set.zone_decks, |spot| set.cell(spot).contrast);
    }

    /// Fills the plain cells with the decks that `fill_zone` leaves.
    pub fn fill_plain_cells(&mut self) {
        let set = self.set;
        self.spread(|card| card.deck.index() >= set.zone_decks, |spot| !set.cell(spot).contrast);
    }

    /// Deals Homecoming for two: one player's cards go on the dark cells near the zone, and the other's on
    /// the light. Lots decide who starts, so the first seat has each as often.
    pub fn fill_chequers(&mut self) {
        let set = self.set;
        let dark_seat = self.rng.below(2);
        for seat in 0..2 {
            self.spread(
                |card| card.deck.index() / set.zone_decks == seat,
                |spot| set.is_near_zone(spot) && set.cell(spot).dark == (seat == dark_seat),
            );
        }
    }

    /// Deals Homecoming for three: twice as many decks as fill the zone go next to it, from deck 2 on.
    pub fn fill_near_zone(&mut self) {
        let set = self.set;
        self.spread(
            |card| (1..=2 * set.zone_decks).contains(&card.deck.index()),
            |spot| set.is_near_zone(spot),
        );
    }

    /// Deals each group of the first deck onto the contrast cells that figure 3 gives it.
    pub fn fill_zone_by_groups(&mut self) {
        let set = self.set;
        for group in GroupId::ALL {
            self.spread(
                |card| card.deck.index() == 0 && card.group == group,
                |spot| set.group_of_cell(spot) == Some(group),
            );
        }
    }

    /// Lays the first card, which is nobody's turn, and returns the stock with its top card last.
    pub fn start_from_stock(&mut self) -> Vec<Card> {
        let mut stock = self.rng.shuffled(self.set.cards.iter().copied());
        let first = stock.pop().expect("a set has cards");
        let cell = self.rng.draw(&mut self.candidates.identical(first).to_vec());
        self.tableau.deal(first, cell.expect("a card has identical cells"));
        stock
    }
}
