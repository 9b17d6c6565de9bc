//! Counts the groups that could exist, and finds those that a kit leaves out.

use std::collections::{BTreeMap, BTreeSet};

use super::deck::letters;
use super::rules::listed;
use super::{Deck, Suit};

/// The order in which the tables' groups begin.
pub(super) const SUIT_ORDER: [Suit; 3] = [Suit::Yellow, Suit::Green, Suit::Red];
/// More missing groups than this are counted, but not listed.
const MOST_LISTED: u64 = 12;

/// Whether no two neighbouring values, the last next to the first, have one suit.
pub(super) fn alternates(group: &[Suit]) -> bool {
    group.iter().zip(group.iter().cycle().skip(1)).all(|(a, b)| a != b)
}

/// n! / (n/3)!³, as the ways to place the reds times the ways to place the yellows.
fn count_balanced(values: usize) -> u64 {
    let each = values as u64 / 3;
    let choose = |from: u64| (0..each).fold(1, |ways, taken| ways * (from - taken) / (taken + 1));
    choose(3 * each) * choose(2 * each)
}

/// Counts those that begin with suit 0, by the cards used and the last suit; the others are as many.
fn count_alternating(values: usize) -> u64 {
    let mut ways = BTreeMap::from([(([1, 0, 0], 0), 1u64)]);
    for _ in 1..values {
        for ((used, last), count) in std::mem::take(&mut ways) {
            for next in (0..3).filter(|next| *next != last && used[*next] < values / 3) {
                let mut used: [usize; 3] = used;
                used[next] += 1;
                *ways.entry((used, next)).or_default() += count;
            }
        }
    }
    3 * ways.iter().filter(|((_, last), _)| *last != 0).map(|(_, count)| count).sum::<u64>()
}

/// Every balanced, alternating group that begins with `start`.
fn alternating(start: Vec<Suit>, values: usize) -> Vec<Vec<Suit>> {
    if start.len() == values {
        return Vec::from_iter(alternates(&start).then_some(start));
    }
    let may_follow = |suit: &Suit| {
        start.last() != Some(suit) && start.iter().filter(|used| *used == suit).count() < values / 3
    };
    let next = SUIT_ORDER.into_iter().filter(may_follow);
    next.flat_map(|suit| alternating([start.as_slice(), &[suit]].concat(), values)).collect()
}

/// The deck that a group makes with its two recolourings.
fn deck_of(group: &[Suit]) -> Option<Deck> {
    let recoloured =
        |steps: usize| group.iter().map(|suit| Suit::ALL[(*suit as usize + steps) % 3]).collect();
    Deck::new([0, 1, 2].map(recoloured))
}

fn describe_missing(missing: &[Vec<Suit>]) -> String {
    let firsts = missing.iter().filter(|group| group[0] == SUIT_ORDER[0]);
    let is_missing = |deck: &Deck| deck.groups().iter().all(|group| missing.contains(group));
    let decks: Vec<Deck> = firsts.filter_map(|group| deck_of(group)).filter(is_missing).collect();
    let form = match decks.as_slice() {
        _ if decks.len() * 3 != missing.len() => {
            return format!("are {}", listed(missing.iter().map(|group| letters(group)), "and"));
        }
        [_] => "one more deck".to_owned(),
        [first, second] if first.inverse().matches(second) => "one more inverse pair of decks".to_owned(),
        _ => format!("{} more decks", decks.len()),
    };
    format!("form {form}: {}", listed(decks, "and"))
}

/// How the kit's groups stand among all that exist.
pub fn notes(decks: &[&Deck]) -> Vec<String> {
    let Some(values) = decks.first().map(|deck| deck.values()) else { return Vec::new() };
    let used: BTreeSet<&Vec<Suit>> = decks.iter().flat_map(|deck| deck.groups()).collect();
    let used_alternating = used.iter().filter(|group| alternates(group)).count() as u64;
    let balanced = count_balanced(values);
    let all_alternating = count_alternating(values);
    let mut notes = vec![
        format!("The kit uses {} of the {balanced} balanced groups of {values} values.", used.len()),
        format!(
            "In {all_alternating} balanced groups no two neighbouring values ({values} next to 1) share a suit; \
             the kit uses {used_alternating} of them."
        ),
    ];
    let left_out = all_alternating - used_alternating;
    if used_alternating > 0 && (1..=MOST_LISTED).contains(&left_out) {
        let mut missing = alternating(Vec::new(), values);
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
            assert_eq!(alternating(Vec::new(), values as usize).len(), expected);
        }
        assert_eq!(count_balanced(30), 5_550_996_791_340);
    }
}
