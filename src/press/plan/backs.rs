//! What the cards have on their other side.

use super::{Delivery, Vendor};
use crate::press::job::{CardId, Deck};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Backs {
    /// The cards print one-sided.
    None,
    /// The deck has none, but the vendor's format needs them.
    Blank,
    Common,
    Differing,
}

impl Backs {
    pub(super) fn of(deck: &Deck, cards: &[CardId], vendor: Option<&Vendor>) -> Self {
        let needs_backs = |vendor: &Vendor| {
            !vendor.card_sizes.is_empty() || matches!(vendor.cards, Delivery::Sheets { .. })
        };
        match deck.has_backs {
            false if vendor.is_some_and(needs_backs) => Self::Blank,
            false => Self::None,
            true if cards.iter().all(|card| deck[*card].back == deck[cards[0]].back) => Self::Common,
            true => Self::Differing,
        }
    }

    pub fn are_printed(self) -> bool {
        self != Self::None
    }
}
