//! Finds the one change that would make a faulty deck sound.

use std::collections::BTreeMap;

use super::tables::{Pip, Pips, Span, WrittenDeck, sound_deck};
use super::{Deck, Suit};

/// A group, and a card's position in it as written.
pub type Seat = (usize, usize);

/// How a deck's cards differ from one of each.
pub struct Stock {
    /// Cards that are there more than once or belong to no value, with every seat that holds them.
    pub surplus: BTreeMap<Pip, Vec<Seat>>,
    pub missing: Vec<Pip>,
}

impl Stock {
    pub fn take(groups: &Pips, values: usize) -> Self {
        let mut held = BTreeMap::<Pip, Vec<Seat>>::new();
        for seat @ (group, position) in seats(groups) {
            held.entry(groups[group][position]).or_default().push(seat);
        }
        let all = (1..=values).flat_map(|number| Suit::ALL.map(|suit| Pip { number, suit }));
        let missing = all.filter(|pip| !held.contains_key(pip)).collect();
        held.retain(|pip, seats| seats.len() > 1 || !(1..=values).contains(&pip.number));
        Self { surplus: held, missing }
    }
}

fn seats(groups: &Pips) -> impl Iterator<Item = Seat> {
    groups
        .iter()
        .enumerate()
        .flat_map(|(group, cards)| (0..cards.len()).map(move |position| (group, position)))
}

#[derive(Debug, Clone, Copy)]
enum Change {
    Replace(Seat, Pip),
    Remove(Seat),
    Add(usize, Pip),
    Move(Seat, usize),
    SwapCards(Seat, Seat),
    SwapSuits(Seat, Seat),
}

impl Change {
    fn applied(self, groups: &Pips) -> Pips {
        let at = |(group, position): Seat| groups[group][position];
        let mut changed = groups.clone();
        let mut put = |(group, position): Seat, pip| changed[group][position] = pip;
        match self {
            Self::Replace(seat, pip) => put(seat, pip),
            Self::SwapCards(a, b) => {
                put(a, at(b));
                put(b, at(a));
            }
            Self::SwapSuits(a, b) => {
                put(a, Pip { suit: at(b).suit, ..at(a) });
                put(b, Pip { suit: at(a).suit, ..at(b) });
            }
            Self::Remove((group, position)) => _ = changed[group].remove(position),
            Self::Add(group, pip) => changed[group].push(pip),
            Self::Move(seat @ (group, position), to) => {
                changed[group].remove(position);
                changed[to].push(at(seat));
            }
        }
        changed
    }

    /// Where it is made, and the question that suggests it.
    fn describe(self, deck: &WrittenDeck) -> (Span, String) {
        let card = |(group, position): Seat| &deck.groups[group].cards[position];
        let (seat, question) = match self {
            Self::Add(group, pip) => {
                return (deck.groups[group].span.clone(), format!("add {pip} to group {}?", group + 1));
            }
            Self::Replace(seat, pip) => (seat, format!("did you mean {pip} here?")),
            Self::Remove(seat) => (seat, format!("remove this {}?", card(seat).pip)),
            Self::Move(seat, to) => (seat, format!("move this {} to group {}?", card(seat).pip, to + 1)),
            Self::SwapCards(a, b) => {
                (a, format!("swap this {} with the {} of group {}?", card(a).pip, card(b).pip, b.0 + 1))
            }
            Self::SwapSuits(a, b) => {
                (a, format!("swap the suits of this {} and {}?", card(a).pip, card(b).pip))
            }
        };
        (card(seat).span.clone(), question)
    }
}

/// Every change that could even out the stock.
fn candidates(groups: &Pips, stock: &Stock) -> Vec<Change> {
    let surplus: Vec<&Vec<Seat>> = stock.surplus.values().collect();
    match (surplus.as_slice(), stock.missing.as_slice()) {
        ([seats], [pip]) => seats.iter().map(|seat| Change::Replace(*seat, *pip)).collect(),
        ([seats], []) => seats.iter().rev().map(|seat| Change::Remove(*seat)).collect(),
        ([], [pip]) => (0..3).map(|group| Change::Add(group, *pip)).collect(),
        ([first, second], [_, _]) if first.len() + second.len() <= 4 => {
            let pairs = first.iter().flat_map(|a| second.iter().map(move |b| (*a, *b)));
            pairs.filter(|(a, b)| a.0 == b.0).map(|(a, b)| Change::SwapSuits(a, b)).collect()
        }
        ([], []) => {
            let number = |(group, position): Seat| groups[group][position].number;
            let is_doubled =
                |seat: &Seat| groups[seat.0].iter().filter(|pip| pip.number == number(*seat)).count() > 1;
            let doubled: Vec<Seat> = seats(groups).filter(is_doubled).take(4).collect();
            let moves = doubled.iter().flat_map(|seat| (0..3).map(|to| Change::Move(*seat, to)));
            let pairs = seats(groups).flat_map(|a| seats(groups).map(move |b| (a, b)));
            let could_help = |(a, b): &(Seat, Seat)| {
                a.0 < b.0 && (number(*a) == number(*b) || doubled.contains(a) && doubled.contains(b))
            };
            moves.chain(pairs.filter(could_help).map(|(a, b)| Change::SwapCards(a, b))).collect()
        }
        _ => Vec::new(),
    }
}

pub struct Repair {
    pub span: Span,
    pub question: String,
    pub result: Deck,
}

/// Of several repairs, one that pairs the deck with a sound deck of the kit is preferred.
pub fn find(deck: &WrittenDeck, stock: &Stock, sound: &[Option<Deck>]) -> Option<Repair> {
    let groups = deck.pips();
    let repaired = |change: Change| Some((change, sound_deck(&change.applied(&groups))?));
    let is_unpaired = |deck: &Deck| {
        let inverse = deck.inverse();
        !sound.iter().flatten().any(|other| other.matches(&inverse))
    };
    let repairs = candidates(&groups, stock).into_iter().filter_map(repaired);
    let (change, result) = repairs.min_by_key(|(_, deck)| is_unpaired(deck))?;
    let (span, question) = change.describe(deck);
    Some(Repair { span, question, result })
}
