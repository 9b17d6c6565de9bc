//! Counts the groups that could exist, and finds those that a kit leaves out, for the notes of `verify`.
//!
//! A group is *balanced* if it has equally many cards of each suit. It *alternates* if no two neighbouring
//! values have the same suit, where the last value counts as a neighbour of the first.

use std::collections::{BTreeMap, BTreeSet};

use super::deck::letters;
use super::rules::listed;
use super::{Deck, Suit};

/// The suit of value 1 in the groups of one, two and three dots, in the manual's tables.
pub(super) const SUIT_ORDER: [Suit; 3] = [Suit::Yellow, Suit::Green, Suit::Red];
/// If more groups than this are missing, they are counted but not listed.
const MOST_LISTED: u64 = 12;

pub(super) fn alternates(group: &[Suit]) -> bool {
    group.iter().zip(group.iter().cycle().skip(1)).all(|(a, b)| a != b)
}

/// Counts the balanced groups: the ways to place the red cards, times the ways to place the yellow ones.
fn count_balanced(values: usize) -> u64 {
    let each = values as u64 / 3;
    let choose = |from: u64| (0..each).fold(1, |ways, taken| ways * (from - taken) / (taken + 1));
    choose(3 * each) * choose(2 * each)
}

/// Counts the balanced groups that alternate. It counts those that begin with red, one value at a time.
/// As many begin with each other suit.
fn count_alternating(values: usize) -> u64 {
    /// All that matters of the start of a group, to tell how it can go on.
    #[derive(PartialEq, Eq, PartialOrd, Ord)]
    struct Start {
        cards_of_suit: [usize; 3],
        last: Suit,
    }

    let mut ways = BTreeMap::from([(Start { cards_of_suit: [1, 0, 0], last: Suit::Red }, 1u64)]);
    for _ in 1..values {
        for (start, count) in std::mem::take(&mut ways) {
            for next in Suit::ALL {
                let mut cards_of_suit = start.cards_of_suit;
                cards_of_suit[next as usize] += 1;
                if next != start.last && cards_of_suit[next as usize] <= values / 3 {
                    *ways.entry(Start { cards_of_suit, last: next }).or_default() += count;
                }
            }
        }
    }
    ways.retain(|group, _| group.last != Suit::Red);
    3 * ways.values().sum::<u64>()
}

/// Lists every balanced, alternating group that begins with `start`.
fn list_alternating(start: Vec<Suit>, values: usize) -> Vec<Vec<Suit>> {
    if start.len() == values {
        return if alternates(&start) { vec![start] } else { Vec::new() };
    }
    let mut groups = Vec::new();
    for suit in SUIT_ORDER {
        let is_used_up = start.iter().filter(|used| **used == suit).count() == values / 3;
        if start.last() != Some(&suit) && !is_used_up {
            groups.extend(list_alternating([start.as_slice(), &[suit]].concat(), values));
        }
    }
    groups
}

/// Makes a deck of a group and the two groups that it becomes as each suit is replaced by the next.
fn deck_of(group: &[Suit]) -> Option<Deck> {
    let shifted = |steps: usize| group.iter().map(|suit| Suit::ALL[(*suit as usize + steps) % 3]).collect();
    Deck::new([0, 1, 2].map(shifted))
}

/// Ends the sentence "The missing groups …". It lists them as decks if they make whole decks.
fn describe_missing(missing: &[Vec<Suit>]) -> String {
    let firsts = missing.iter().filter(|group| group[0] == SUIT_ORDER[0]);
    let is_missing = |deck: &Deck| deck.groups().iter().all(|group| missing.contains(group));
    let decks: Vec<Deck> = firsts.filter_map(|group| deck_of(group)).filter(is_missing).collect();
    if decks.len() * 3 != missing.len() {
        return format!("are {}", listed(missing.iter().map(|group| letters(group)), "and"));
    }
    let form = match decks.as_slice() {
        [_] => "one more deck".to_owned(),
        [first, second] if first.inverse().matches(second) => "one more inverse pair of decks".to_owned(),
        _ => format!("{} more decks", decks.len()),
    };
    format!("form {form}: {}", listed(decks, "and"))
}

/// Says how many of all the possible groups these decks use, and names the rest if they are few.
pub fn notes(decks: &[&Deck]) -> Vec<String> {
    let Some(values) = decks.first().map(|deck| deck.values()) else { return Vec::new() };
    let used: BTreeSet<&Vec<Suit>> = decks.iter().flat_map(|deck| deck.groups()).collect();
    let used_alternating = used.iter().filter(|group| alternates(group)).count() as u64;
    let balanced = count_balanced(values);
    let all_alternating = count_alternating(values);
    let mut notes = vec![
        format!("The kit uses {} of the {balanced} balanced groups of {values} values.", used.len()),
        format!(
            "In {all_alternating} balanced groups no two neighbouring values ({values} next to 1) \
             share a suit; the kit uses {used_alternating} of them."
        ),
    ];
    let left_out = all_alternating - used_alternating;
    if used_alternating > 0 && (1..=MOST_LISTED).contains(&left_out) {
        let mut missing = list_alternating(Vec::new(), values);
        missing.retain(|group| !used.contains(group));
        notes.push(format!("The {left_out} missing groups of that kind {}.", describe_missing(&missing)));
    }
    notes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_counts_agree_with_trying_every_group() {
        for values in [3, 6, 9] {
            let group = |code: usize| (0..values).map(|at| Suit::ALL[code / 3usize.pow(at) % 3]).collect();
            let is_balanced = |group: &Vec<Suit>| {
                Suit::ALL
                    .iter()
                    .all(|suit| group.iter().filter(|own| *own == suit).count() * 3 == group.len())
            };
            let balanced: Vec<Vec<Suit>> = (0..3usize.pow(values)).map(group).filter(is_balanced).collect();
            let expected = balanced.iter().filter(|group| alternates(group)).count();
            assert_eq!(count_balanced(values as usize), balanced.len() as u64);
            assert_eq!(count_alternating(values as usize), expected as u64);
            assert_eq!(list_alternating(Vec::new(), values as usize).len(), expected);
        }
        assert_eq!(count_balanced(30), 5_550_996_791_340);
    }
}
