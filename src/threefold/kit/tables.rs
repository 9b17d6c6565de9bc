//! Holds group tables as a file has them, before they are verified. Each card keeps its place in the file, so
//! that an error can point at it.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use super::{Deck, MAX_DECKS, MAX_VALUES, Suit, uses_zeros};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Source};

/// A range of bytes in the file's text.
pub type Span = Range<usize>;

/// What a card shows, or its *pip* for short. The number is as written, and may not be a value of the kit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct ValueAndSuit {
    pub number: usize,
    pub suit: Suit,
}

impl fmt::Display for ValueAndSuit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.number, self.suit.letter())
    }
}

#[derive(Debug, Clone)]
pub struct WrittenCard {
    pub pip: ValueAndSuit,
    pub span: Span,
}

#[derive(Debug, Clone, Default)]
pub struct WrittenGroup {
    pub cards: Vec<WrittenCard>,
    pub span: Span,
}

#[derive(Debug, Clone, Default)]
pub struct WrittenDeck {
    pub groups: Vec<WrittenGroup>,
    pub span: Span,
}

/// The cards of each group of a deck.
pub type Pips = Vec<Vec<ValueAndSuit>>;

/// The deck that these groups make, if they keep the rules.
pub fn valid_deck(groups: &[Vec<ValueAndSuit>]) -> Option<Deck> {
    let by_value = |group: &Vec<ValueAndSuit>| {
        let mut suits = vec![None; group.len()];
        for pip in group {
            *suits.get_mut(pip.number.checked_sub(1)?)? = Some(pip.suit);
        }
        suits.into_iter().collect::<Option<Vec<Suit>>>()
    };
    let [first, second, third] = groups else { return None };
    Deck::new([by_value(first)?, by_value(second)?, by_value(third)?])
}

impl WrittenDeck {
    pub fn pips(&self) -> Pips {
        self.groups.iter().map(|group| group.cards.iter().map(|card| card.pip).collect()).collect()
    }
}

/// The number of values that these groups are meant to have: their commonest size.
pub fn usual_size<'a>(groups: impl IntoIterator<Item = &'a WrittenGroup>) -> usize {
    let mut tally = BTreeMap::<usize, usize>::new();
    for group in groups.into_iter().filter(|group| !group.cards.is_empty()) {
        *tally.entry(group.cards.len()).or_default() += 1;
    }
    let likeliest = tally.into_iter().max_by_key(|(size, count)| (*count, size.is_multiple_of(3)));
    likeliest.map_or(0, |(size, _)| size)
}

#[derive(Debug)]
pub struct Tables {
    pub decks: Vec<WrittenDeck>,
    pub values: usize,
}

pub fn too_many_decks(source: &Source, span: Span) -> Diagnostic {
    let message = format!("this is past the limit of {MAX_DECKS} decks");
    source.error(span, message).hint("share the decks out between several kits")
}

impl Tables {
    /// Refuses too many decks or values. In a kit whose second deck shows 10, 20, … and whose third shows
    /// 100, 200, …, it takes those zeros off.
    pub fn new(mut decks: Vec<WrittenDeck>, source: &Source, diagnostics: &Diagnostics) -> Result<Self> {
        if let Some(deck) = decks.get(MAX_DECKS) {
            return Err(too_many_decks(source, deck.span.clone()));
        }
        let groups = || decks.iter().flat_map(|deck| &deck.groups);
        let values = usual_size(groups());
        // A full group with a card or two written twice breaks a rule, and is not too large a kit.
        let most = if values > MAX_VALUES { MAX_VALUES } else { MAX_VALUES + 2 };
        if let Some(group) = groups().find(|group| group.cards.len() > most) {
            let count = group.cards.len();
            let message =
                format!("this group has {count} cards, which is past the limit of {MAX_VALUES} values");
            return Err(source.error(group.span.clone(), message).hint("a group holds each value once"));
        }
        if uses_zeros(decks.len(), values) {
            for (index, deck) in decks.iter_mut().enumerate() {
                if let Some(span) = strip_zeros(deck, index as u32) {
                    let number = index + 1;
                    let one = 10usize.pow(index as u32);
                    let message = format!("deck {number} is written with the zeros of another deck");
                    let hint =
                        format!("zeros follow a deck's place in the kit: it will show {one}, {}, …", 2 * one);
                    diagnostics.warn(source.error(span, message).hint(hint));
                }
            }
        }
        Ok(Self { decks, values })
    }
}

/// Takes the deck's `own` number of zeros off its values. If a whole group agrees on another number of zeros,
/// those come off instead, and the first such group's place is returned. A lone card with other zeros keeps
/// them, and so breaks a rule.
fn strip_zeros(deck: &mut WrittenDeck, own: u32) -> Option<Span> {
    let zeros = |card: &WrittenCard| {
        let zeros = card.pip.number.checked_ilog10()?;
        card.pip.number.is_multiple_of(10usize.pow(zeros)).then_some(zeros)
    };
    let mut foreign = None;
    for group in &mut deck.groups {
        let first = group.cards.first().and_then(zeros);
        let agreed = first.filter(|_| group.cards.iter().all(|card| zeros(card) == first));
        if agreed.is_some_and(|agreed| agreed != 0 && agreed != own) {
            foreign.get_or_insert(group.span.clone());
        }
        let stripped = agreed.unwrap_or(own);
        for card in group.cards.iter_mut().filter(|card| zeros(card) == Some(stripped)) {
            card.pip.number /= 10usize.pow(stripped);
        }
    }
    foreign
}
