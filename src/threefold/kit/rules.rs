//! The five rules that make tables complementary.

use std::fmt::Display;

use super::repair::{self, Seat, Stock};
use super::tables::{Pip, Span, Tables, WrittenDeck, WrittenGroup, usual_size};
use super::{Deck, DeckId, Suit};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    Shape,
    Values,
    Balance,
    Partition,
    Inverse,
}

impl Rule {
    pub const ALL: [Self; 5] = [Self::Shape, Self::Values, Self::Balance, Self::Partition, Self::Inverse];

    pub fn name(self) -> &'static str {
        ["shape", "values", "balance", "partition", "inverse"][self as usize]
    }
}

pub struct Breach {
    pub rule: Rule,
    pub span: Span,
    pub message: String,
    pub hint: Option<String>,
}

impl Breach {
    fn new(rule: Rule, span: &Span, message: String) -> Self {
        Self { rule, span: span.clone(), message, hint: None }
    }
}

/// `1`, `1 and 2`, `1, 2 and 3`.
pub fn listed(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

/// Every breach, deck by deck. `sound` has the decks that keep all the rules but `inverse`.
pub fn breaches(tables: &Tables, sound: &[Option<Deck>]) -> Vec<(DeckId, Breach)> {
    let mut found = Vec::new();
    // What each deck is meant to be, so that one slip is not blamed on the deck's partner too.
    let mut meant = sound.to_vec();
    for (index, deck) in tables.decks.iter().enumerate().filter(|(index, _)| sound[*index].is_none()) {
        let (breaches, repaired) = explain(deck, tables.values, sound);
        found.extend(breaches.into_iter().map(|breach| (DeckId::from_index(index), breach)));
        meant[index] = repaired;
    }
    for (index, deck) in sound.iter().enumerate().filter(|_| sound.len() > 1) {
        let Some(inverse) = deck.as_ref().map(Deck::inverse) else { continue };
        let is_partner = |(meant, written): (&Option<Deck>, _)| match meant {
            Some(deck) => deck.matches(&inverse),
            None => resembles(written, &inverse),
        };
        if !meant.iter().zip(&tables.decks).any(is_partner) {
            let message = format!("its inverse, {inverse}, is not a deck of the kit");
            let hint = Some("add that deck, or build with --allow-unpaired".to_owned());
            let breach = Breach { hint, ..Breach::new(Rule::Inverse, &tables.decks[index].span, message) };
            found.push((DeckId::from_index(index), breach));
        }
    }
    found.sort_by_key(|(deck, _)| *deck);
    found
}

/// Whether a faulty deck has one of this deck's groups whole, or nearly all the cards of two.
fn resembles(written: &WrittenDeck, deck: &Deck) -> bool {
    let lacking = |suits: &Vec<Suit>| {
        let lacking_in = |group: &WrittenGroup| {
            let holds = |pip: &Pip| group.cards.iter().any(|card| card.pip == *pip);
            (1..)
                .zip(suits)
                .map(|(number, suit)| Pip { number, suit: *suit })
                .filter(|pip| !holds(pip))
                .count()
        };
        written.groups.iter().take(6).map(lacking_in).min().unwrap_or(suits.len())
    };
    let mut lacking = deck.groups().each_ref().map(lacking);
    lacking.sort_unstable();
    lacking[0] == 0 || lacking[1] == 1
}

/// The breaches of a faulty deck, and the deck that one change would make of it.
fn explain(deck: &WrittenDeck, kit_values: usize, sound: &[Option<Deck>]) -> (Vec<Breach>, Option<Deck>) {
    let fits_kit = deck.groups.iter().any(|group| group.cards.len() == kit_values);
    let values = if fits_kit { kit_values } else { usual_size(&deck.groups) };
    let mut found = Vec::from_iter(group_count(deck));
    let has_three_groups = found.is_empty();
    found.extend(value_count(deck, values, kit_values));
    for (number, group) in (1..=3).zip(&deck.groups).filter(|(_, group)| !group.cards.is_empty()) {
        found.extend(group_values(group, number, values));
        found.extend(balance(group, number).filter(|_| values.is_multiple_of(3)));
    }
    if !has_three_groups {
        return (found, None);
    }
    let stock = Stock::take(&deck.pips(), values);
    let repair = repair::find(deck, &stock, sound).filter(|repair| repair.result.values() == kit_values);
    // The cards that are doubled or missing say most, so they come first, and carry the repair.
    let after_shape = found.iter().take_while(|breach| breach.rule == Rule::Shape).count();
    found.splice(after_shape..after_shape, partition(deck, &stock, repair.is_some()));
    if let (Some(repair), Some(first)) = (&repair, found.first_mut()) {
        first.message += &format!(": {}", repair.question);
        first.span = repair.span.clone();
    }
    (found, repair.map(|repair| repair.result))
}

fn group_count(deck: &WrittenDeck) -> Option<Breach> {
    let is_absent = |number: &usize| deck.groups.get(number - 1).is_none_or(|group| group.cards.is_empty());
    let absent: Vec<usize> = (1..=3).filter(is_absent).collect();
    let (span, problem) = match deck.groups.last() {
        Some(last) if deck.groups.len() > 3 => (&last.span, format!("has a group {}", deck.groups.len())),
        _ if absent.is_empty() => return None,
        _ => (&deck.span, format!("has no cards in group {}", listed(absent, "or"))),
    };
    Some(Breach::new(Rule::Shape, span, format!("a deck has three groups, but this one {problem}")))
}

fn value_count(deck: &WrittenDeck, values: usize, kit_values: usize) -> Option<Breach> {
    let message = if values != kit_values && values > 0 {
        format!("it has {values} values, but the rest of the kit has {kit_values}")
    } else if !values.is_multiple_of(3) {
        format!("three suits cannot share {values} values equally: use a multiple of 3")
    } else {
        return None;
    };
    Some(Breach::new(Rule::Shape, &deck.span, message))
}

fn group_values(group: &WrittenGroup, number: usize, values: usize) -> Option<Breach> {
    let holding = |value: usize| group.cards.iter().filter(move |card| card.pip.number == value);
    let mut problems = Vec::new();
    let mut span = None;
    for card in group.cards.iter().filter(|card| !(1..=values).contains(&card.pip.number)) {
        problems.push(format!("holds {} though the values are 1 to {values}", card.pip));
        span.get_or_insert(&card.span);
    }
    for value in 1..=values {
        if let Some(again) = holding(value).nth(1) {
            problems.push(format!("repeats value {value}"));
            span.get_or_insert(&again.span);
        }
    }
    let absent: Vec<usize> = (1..=values).filter(|value| holding(*value).next().is_none()).collect();
    if !absent.is_empty() {
        problems.push(format!("has no value {}", listed(absent, "or")));
    }
    let message = format!("group {number} {}", listed(&problems, "and"));
    (!problems.is_empty()).then(|| Breach::new(Rule::Values, span.unwrap_or(&group.span), message))
}

fn balance(group: &WrittenGroup, number: usize) -> Option<Breach> {
    let counts = Suit::ALL.map(|suit| group.cards.iter().filter(|card| card.pip.suit == suit).count());
    let held = listed(Suit::ALL.map(|suit| format!("{} {}", counts[suit as usize], suit.key())), "and");
    let message = format!("group {number} has {held} cards, not equally many");
    (counts != [counts[0]; 3]).then(|| Breach::new(Rule::Balance, &group.span, message))
}

/// One breach for each value concerned, or one for all where they have one cause.
fn partition(deck: &WrittenDeck, stock: &Stock, has_one_cause: bool) -> Vec<Breach> {
    let cause = |pip: &Pip| if has_one_cause { 0 } else { pip.number };
    let mut causes: Vec<usize> = stock.surplus.keys().chain(&stock.missing).map(cause).collect();
    causes.sort_unstable();
    causes.dedup();
    let breach = |own: usize| {
        let surplus: Vec<_> = stock.surplus.iter().filter(|(pip, _)| cause(pip) == own).collect();
        let missing: Vec<_> = stock.missing.iter().filter(|pip| cause(pip) == own).collect();
        let mut parts: Vec<String> = surplus.iter().map(|(pip, seats)| whereabouts(**pip, seats)).collect();
        if !missing.is_empty() {
            let verb = if missing.len() == 1 { "is" } else { "are" };
            parts.push(format!("{} {verb} missing", listed(missing, "and")));
        }
        let seat = surplus.first().and_then(|(_, seats)| seats.last());
        let span = seat.map_or(&deck.span, |(group, position)| &deck.groups[*group].cards[*position].span);
        Breach::new(Rule::Partition, span, parts.join("; "))
    };
    causes.into_iter().map(breach).collect()
}

fn whereabouts(pip: Pip, seats: &[Seat]) -> String {
    let mut groups: Vec<usize> = seats.iter().map(|(group, _)| group + 1).collect();
    groups.dedup();
    match (groups.as_slice(), seats.len()) {
        (_, 1) => format!("{pip} is not a card of this deck"),
        ([group], 2) => format!("{pip} is in group {group} twice"),
        ([group], times) => format!("{pip} is in group {group} {times} times"),
        _ => format!("{pip} is in groups {}", listed(groups, "and")),
    }
}
