//! Tests a kit's tables against the five rules that make them complementary, and words each breach.

use std::collections::BTreeSet;
use std::fmt::Display;

use super::repair::{self, Inventory, Position};
use super::tables::{Span, Tables, ValueAndSuit, WrittenDeck, WrittenGroup, usual_size};
use super::{Deck, DeckId, Suit};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Rule {
    /// A deck has three groups. All decks have the same number of values, which is a multiple of 3.
    Shape,
    /// A group holds each value once.
    Values,
    /// A group holds equally many cards of each suit.
    Balance,
    /// A deck's groups together hold each of its cards once.
    Partition,
    /// In a kit of several decks, the inverse of each deck is also a deck of the kit.
    Inverse,
}

impl Rule {
    pub const ALL: [Self; 5] = [Self::Shape, Self::Values, Self::Balance, Self::Partition, Self::Inverse];

    pub fn name(self) -> &'static str {
        match self {
            Self::Shape => "shape",
            Self::Values => "values",
            Self::Balance => "balance",
            Self::Partition => "partition",
            Self::Inverse => "inverse",
        }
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

/// Joins items as in a sentence: `1`, `1 and 2`, `1, 2 and 3`.
pub fn listed(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

/// Finds every breach, deck by deck. `valid_decks` has the decks that keep all the rules but `inverse`.
pub fn breaches(tables: &Tables, valid_decks: &[Option<Deck>]) -> Vec<(DeckId, Breach)> {
    let mut found = Vec::new();
    // An invalid deck counts as what it was meant to be, so that its inverse is not blamed for the same slip.
    let mut meant = valid_decks.to_vec();
    for (index, deck) in tables.decks.iter().enumerate() {
        if valid_decks[index].is_none() {
            let (breaches, repaired) = explain(deck, tables.values, valid_decks);
            found.extend(breaches.into_iter().map(|breach| (DeckId::from_index(index), breach)));
            meant[index] = repaired;
        }
    }
    for (index, deck) in valid_decks.iter().enumerate() {
        let Some(inverse) = deck.as_ref().map(Deck::inverse) else { continue };
        let has_inverse = meant.iter().zip(&tables.decks).any(|(meant, written)| match meant {
            Some(deck) => deck.matches(&inverse),
            None => resembles(written, &inverse),
        });
        if valid_decks.len() > 1 && !has_inverse {
            let breach = Breach {
                rule: Rule::Inverse,
                span: tables.decks[index].span.clone(),
                message: format!("its inverse, {inverse}, is not a deck of the kit"),
                hint: Some("add that deck, or build with --allow-unpaired".to_owned()),
            };
            found.push((DeckId::from_index(index), breach));
        }
    }
    found.sort_by_key(|(deck, _)| *deck);
    found
}

/// Whether an invalid deck has one of the groups of `deck` whole, or two of them but for one card each.
fn resembles(written: &WrittenDeck, deck: &Deck) -> bool {
    let mut lacking = deck.groups().each_ref().map(|suits| {
        written.groups.iter().take(6).map(|group| cards_lacking(group, suits)).min().unwrap_or(suits.len())
    });
    lacking.sort_unstable();
    lacking[0] == 0 || lacking[1] == 1
}

/// Counts the cards that `group` lacks to have these suits for its values.
fn cards_lacking(group: &WrittenGroup, suits: &[Suit]) -> usize {
    let wanted = (1..).zip(suits).map(|(number, suit)| ValueAndSuit { number, suit: *suit });
    wanted.filter(|pip| group.cards.iter().all(|card| card.pip != *pip)).count()
}

/// Returns the breaches of an invalid deck, and the deck that one change would make of it, if there is one.
fn explain(
    deck: &WrittenDeck,
    kit_values: usize,
    valid_decks: &[Option<Deck>],
) -> (Vec<Breach>, Option<Deck>) {
    let fits_kit = deck.groups.iter().any(|group| group.cards.len() == kit_values);
    let values = if fits_kit { kit_values } else { usual_size(&deck.groups) };
    let mut found = Vec::from_iter(check_group_count(deck));
    let has_three_groups = found.is_empty();
    found.extend(check_value_count(deck, values, kit_values));
    let mut in_groups = Vec::new();
    for (number, group) in (1..=3).zip(&deck.groups).filter(|(_, group)| !group.cards.is_empty()) {
        in_groups.extend(check_values(group, number, values));
        if values.is_multiple_of(3) {
            in_groups.extend(check_balance(group, number));
        }
    }
    if !has_three_groups {
        found.extend(in_groups);
        return (found, None);
    }
    let inventory = Inventory::take(&deck.pips(), values);
    let repair =
        repair::find(deck, &inventory, valid_decks).filter(|repair| repair.result.values() == kit_values);
    // A doubled or missing card tells the user most, so it comes before the breaches of single groups.
    found.extend(check_partition(deck, &inventory, repair.is_some()));
    found.extend(in_groups);
    if let (Some(repair), Some(first)) = (&repair, found.first_mut()) {
        first.message += &format!(": {}", repair.question);
        first.span = repair.span.clone();
    }
    (found, repair.map(|repair| repair.result))
}

fn check_group_count(deck: &WrittenDeck) -> Option<Breach> {
    let is_absent = |number: &usize| deck.groups.get(number - 1).is_none_or(|group| group.cards.is_empty());
    let absent: Vec<usize> = (1..=3).filter(is_absent).collect();
    let (span, problem) = match deck.groups.last() {
        Some(last) if deck.groups.len() > 3 => (&last.span, format!("has a group {}", deck.groups.len())),
        _ if absent.is_empty() => return None,
        _ => (&deck.span, format!("has no cards in group {}", listed(absent, "or"))),
    };
    Some(Breach::new(Rule::Shape, span, format!("a deck has three groups, but this one {problem}")))
}

fn check_value_count(deck: &WrittenDeck, values: usize, kit_values: usize) -> Option<Breach> {
    let message = if values != kit_values && values > 0 {
        format!("it has {values} values, but the rest of the kit has {kit_values}")
    } else if !values.is_multiple_of(3) {
        format!("three suits cannot share {values} values equally: use a multiple of 3")
    } else {
        return None;
    };
    Some(Breach::new(Rule::Shape, &deck.span, message))
}

fn check_values(group: &WrittenGroup, number: usize, values: usize) -> Option<Breach> {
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

fn check_balance(group: &WrittenGroup, number: usize) -> Option<Breach> {
    let counts = Suit::ALL.map(|suit| group.cards.iter().filter(|card| card.pip.suit == suit).count());
    let held = listed(Suit::ALL.map(|suit| format!("{} {}", counts[suit as usize], suit.key())), "and");
    let message = format!("group {number} has {held} cards, not equally many");
    (counts != [counts[0]; 3]).then(|| Breach::new(Rule::Balance, &group.span, message))
}

/// Gives one breach for each value that has a surplus or missing card, or one for them all if they have
/// one cause.
fn check_partition(deck: &WrittenDeck, inventory: &Inventory, has_one_cause: bool) -> Vec<Breach> {
    let values: BTreeSet<usize> =
        inventory.surplus.keys().chain(&inventory.missing).map(|pip| pip.number).collect();
    if has_one_cause && !values.is_empty() {
        return vec![partition_breach(deck, inventory, |_| true)];
    }
    values.into_iter().map(|value| partition_breach(deck, inventory, |pip| pip.number == value)).collect()
}

/// Words one breach for the surplus and missing cards that `is_included` picks.
fn partition_breach(
    deck: &WrittenDeck,
    inventory: &Inventory,
    is_included: impl Fn(&ValueAndSuit) -> bool,
) -> Breach {
    let surplus: Vec<_> = inventory.surplus.iter().filter(|(pip, _)| is_included(pip)).collect();
    let missing: Vec<_> = inventory.missing.iter().filter(|pip| is_included(pip)).collect();
    let mut parts: Vec<String> =
        surplus.iter().map(|(pip, positions)| describe_surplus(**pip, positions)).collect();
    if !missing.is_empty() {
        let verb = if missing.len() == 1 { "is" } else { "are" };
        parts.push(format!("{} {verb} missing", listed(missing, "and")));
    }
    let last_copy = surplus.first().and_then(|(_, positions)| positions.last());
    let span = last_copy.map_or(&deck.span, |position| position.span(deck));
    Breach::new(Rule::Partition, span, parts.join("; "))
}

fn describe_surplus(pip: ValueAndSuit, positions: &[Position]) -> String {
    let mut groups: Vec<usize> = positions.iter().map(|position| position.group + 1).collect();
    groups.dedup();
    match (groups.as_slice(), positions.len()) {
        (_, 1) => format!("{pip} is not a card of this deck"),
        ([group], 2) => format!("{pip} is in group {group} twice"),
        ([group], times) => format!("{pip} is in group {group} {times} times"),
        _ => format!("{pip} is in groups {}", listed(groups, "and")),
    }
}
