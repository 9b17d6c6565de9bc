//! Finds the one change that would make an invalid deck keep the rules, so that an error can suggest it.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::tables::{Pips, Span, ValueAndSuit, WrittenDeck, valid_deck};
use super::{Deck, Suit};

/// Where a card is written in its deck. Both numbers count from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Position {
    pub group: usize,
    pub index: usize,
}

impl Position {
    fn pip(self, groups: &Pips) -> ValueAndSuit {
        groups[self.group][self.index]
    }

    pub fn span(self, deck: &WrittenDeck) -> &Span {
        &deck.groups[self.group].cards[self.index].span
    }
}

fn positions(groups: &Pips) -> impl Iterator<Item = Position> {
    (0..groups.len()).flat_map(|group| (0..groups[group].len()).map(move |index| Position { group, index }))
}

/// How a deck's cards differ from one of each value in each suit.
pub struct Inventory {
    /// The cards that are written more than once, or whose number is no value, with all their positions.
    pub surplus: BTreeMap<ValueAndSuit, Vec<Position>>,
    pub missing: Vec<ValueAndSuit>,
}

impl Inventory {
    pub fn take(groups: &Pips, values: usize) -> Self {
        let mut held = BTreeMap::<ValueAndSuit, Vec<Position>>::new();
        for position in positions(groups) {
            held.entry(position.pip(groups)).or_default().push(position);
        }
        let all = (1..=values).flat_map(|number| Suit::ALL.map(|suit| ValueAndSuit { number, suit }));
        let missing = all.filter(|pip| !held.contains_key(pip)).collect();
        held.retain(|pip, positions| positions.len() > 1 || !(1..=values).contains(&pip.number));
        Self { surplus: held, missing }
    }
}

#[derive(Debug, Clone, Copy)]
enum Change {
    Replace(Position, ValueAndSuit),
    Remove(Position),
    Add { pip: ValueAndSuit, to_group: usize },
    Move { from: Position, to_group: usize },
    SwapCards(Position, Position),
    SwapSuits(Position, Position),
}

impl Change {
    fn applied_to(self, groups: &Pips) -> Pips {
        let mut changed = groups.clone();
        match self {
            Self::Replace(at, pip) => changed[at.group][at.index] = pip,
            Self::Remove(at) => {
                changed[at.group].remove(at.index);
            }
            Self::Add { pip, to_group } => changed[to_group].push(pip),
            Self::Move { from, to_group } => {
                let pip = changed[from.group].remove(from.index);
                changed[to_group].push(pip);
            }
            Self::SwapCards(a, b) => {
                changed[a.group][a.index] = b.pip(groups);
                changed[b.group][b.index] = a.pip(groups);
            }
            Self::SwapSuits(a, b) => {
                changed[a.group][a.index].suit = b.pip(groups).suit;
                changed[b.group][b.index].suit = a.pip(groups).suit;
            }
        }
        changed
    }

    /// The place in the file that the question points at.
    fn span(self, deck: &WrittenDeck) -> &Span {
        match self {
            Self::Add { to_group, .. } => &deck.groups[to_group].span,
            Self::Replace(at, _)
            | Self::Remove(at)
            | Self::Move { from: at, .. }
            | Self::SwapCards(at, _)
            | Self::SwapSuits(at, _) => at.span(deck),
        }
    }

    /// The question that suggests this change to the user.
    fn question(self, groups: &Pips) -> String {
        let card = |at: Position| at.pip(groups);
        match self {
            Self::Replace(_, pip) => format!("did you mean {pip} here?"),
            Self::Remove(at) => format!("remove this {}?", card(at)),
            Self::Add { pip, to_group } => format!("add {pip} to group {}?", to_group + 1),
            Self::Move { from, to_group } => format!("move this {} to group {}?", card(from), to_group + 1),
            Self::SwapCards(a, b) => {
                format!("swap this {} with the {} of group {}?", card(a), card(b), b.group + 1)
            }
            Self::SwapSuits(a, b) => format!("swap the suits of this {} and {}?", card(a), card(b)),
        }
    }
}

/// The changes that are worth trying, given which cards are surplus and which are missing.
fn candidates(groups: &Pips, inventory: &Inventory) -> Vec<Change> {
    let surplus: Vec<&Vec<Position>> = inventory.surplus.values().collect();
    match (surplus.as_slice(), inventory.missing.as_slice()) {
        ([copies], &[pip]) => copies.iter().map(|at| Change::Replace(*at, pip)).collect(),
        ([copies], []) => copies.iter().rev().map(|at| Change::Remove(*at)).collect(),
        ([], &[pip]) => (0..3).map(|to_group| Change::Add { pip, to_group }).collect(),
        ([first, second], [_, _]) if first.len() + second.len() <= 4 => {
            let pairs = first.iter().flat_map(|a| second.iter().map(move |b| (*a, *b)));
            pairs.filter(|(a, b)| a.group == b.group).map(|(a, b)| Change::SwapSuits(a, b)).collect()
        }
        ([], []) => regroupings(groups),
        _ => Vec::new(),
    }
}

/// The moves and swaps that could help a deck that has all the right cards, but some in the wrong groups.
fn regroupings(groups: &Pips) -> Vec<Change> {
    let value = |at: Position| at.pip(groups).number;
    let repeats_value =
        |at: &Position| groups[at.group].iter().filter(|pip| pip.number == value(*at)).count() > 1;
    // One change cannot mend more than two repeated values.
    let repeats: Vec<Position> = positions(groups).filter(repeats_value).take(4).collect();
    let mut changes = Vec::new();
    for &from in &repeats {
        changes.extend((0..3).map(|to_group| Change::Move { from, to_group }));
    }
    for a in positions(groups) {
        for b in positions(groups).filter(|b| a.group < b.group) {
            if value(a) == value(b) || (repeats.contains(&a) && repeats.contains(&b)) {
                changes.push(Change::SwapCards(a, b));
            }
        }
    }
    changes
}

pub struct Repair {
    pub span: Span,
    pub question: String,
    /// The deck as it would be after the change.
    pub result: Deck,
}

/// Finds a repair. If there are several, it prefers one that makes the deck the inverse of a valid one.
pub fn find(deck: &WrittenDeck, inventory: &Inventory, valid_decks: &[Option<Deck>]) -> Option<Repair> {
    let groups = deck.pips();
    let repairs = candidates(&groups, inventory).into_iter().filter_map(|change| {
        let result = valid_deck(&change.applied_to(&groups))?;
        Some(Repair { span: change.span(deck).clone(), question: change.question(&groups), result })
    });
    repairs.min_by_key(|repair| {
        let inverse = repair.result.inverse();
        let has_partner = valid_decks.iter().flatten().any(|other| other.matches(&inverse));
        Reverse(has_partner)
    })
}
