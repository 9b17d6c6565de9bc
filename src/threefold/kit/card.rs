//! A threefold card, and the four things that identify it: deck, group, value and suit.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Suit {
    Red,
    Yellow,
    Green,
}

impl Suit {
    pub const ALL: [Self; 3] = [Self::Red, Self::Yellow, Self::Green];

    pub fn letter(self) -> char {
        match self {
            Self::Red => 'R',
            Self::Yellow => 'Y',
            Self::Green => 'G',
        }
    }

    /// The suit's name in kit files, manifests and wording keys.
    pub fn key(self) -> &'static str {
        match self {
            Self::Red => "red",
            Self::Yellow => "yellow",
            Self::Green => "green",
        }
    }
}

/// Defines types for things that players number from 1, and that slices index from 0.
macro_rules! counted_from_one {
    ($(#[$doc:meta] $name:ident),*) => {$(
        #[$doc]
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(std::num::NonZeroU8);

        impl $name {
            /// Panics if `number` is 0.
            pub const fn new(number: u8) -> Self {
                Self(std::num::NonZeroU8::new(number).expect("counting starts at 1"))
            }

            pub const fn from_index(index: usize) -> Self {
                Self::new(index as u8 + 1)
            }

            pub const fn number(self) -> u8 {
                self.0.get()
            }

            pub const fn index(self) -> usize {
                self.number() as usize - 1
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    )*};
}

counted_from_one! {
    /// A deck of a kit.
    DeckId,
    /// One of a deck's three proportion groups. Its number is the number of dots on its cards.
    GroupId,
    /// A card's value, without zeros.
    Value
}

impl GroupId {
    pub const ALL: [Self; 3] = [Self::from_index(0), Self::from_index(1), Self::from_index(2)];
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card {
    pub deck: DeckId,
    pub group: GroupId,
    pub value: Value,
    pub suit: Suit,
}
