//! Finds complementary tables of any size.

mod pattern;
mod search;
mod supply;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use super::rules::listed;
use super::{Deck, Dice, MAX_DECKS, MAX_VALUES, Suit};
use crate::diagnostic::{Diagnostic, Result};

/// How many changes the search tries.
const TRIES: usize = 400_000;

pub struct Generated {
    decks: Vec<Deck>,
    seed: u64,
    different_decks: usize,
    alternating_groups: usize,
    /// Why decks repeat, if any do.
    pub warning: Option<Diagnostic>,
}

/// First the decks differ, then their groups alternate, then they overlap evenly: each as far as the
/// ones before allow.
pub fn generate(decks: usize, values: usize, seed: u64) -> Result<Generated> {
    check_size(decks, values).map(|()| search_for(decks, values, seed, TRIES))
}

fn check_size(decks: usize, values: usize) -> Result<()> {
    if !(1..=MAX_DECKS).contains(&decks) {
        let refusal = Diagnostic::new(format!("a kit cannot have {decks} decks"));
        return Err(refusal.hint(format!("ask for 1 to {MAX_DECKS}")));
    }
    let below = values.min(MAX_VALUES) / 3 * 3;
    let nearest = [below, below + 3].into_iter().filter(|near| (3..=MAX_VALUES).contains(near));
    let cause = match values {
        0 => "a deck cannot have 0 values".to_owned(),
        _ if values > MAX_VALUES => format!("{values} values are past the limit of {MAX_VALUES}"),
        _ if values != below => format!("three suits cannot share a group of {values} equally"),
        _ => return Ok(()),
    };
    Err(Diagnostic::new(cause).hint(format!("use --values {}", listed(nearest, "or"))))
}

fn search_for(decks: usize, values: usize, seed: u64, tries: usize) -> Generated {
    let mut dice = Dice::new(seed);
    let mut different = supply::first_choice(decks, values, &mut dice);
    if decks > 1 {
        different = search::with_inverses(&search::evened(different, tries, &mut dice));
    }
    let all = different.iter().cycle().take(decks);
    Generated {
        decks: all.clone().map(|deck| deck.deck()).collect(),
        seed,
        different_decks: different.len(),
        alternating_groups: all.map(|deck| 3 - deck.lapses()).sum(),
        warning: (different.len() < decks).then(|| repeats(decks, different.len(), values)),
    }
}

fn repeats(decks: usize, different: usize, values: usize) -> Diagnostic {
    // Of any more values there are more decks than a kit may have.
    if values == 3 {
        let exist = supply::every_deck(values).len();
        let message = format!("only {exist} different decks of {values} values exist, so they are repeated");
        return Diagnostic::new(message).hint(format!("use --values 6 or more for {decks} different decks"));
    }
    let message = format!(
        "deck {decks} repeats deck 1: no deck of {values} values is its own inverse, so different decks come in pairs"
    );
    Diagnostic::new(message)
        .hint(format!("use --decks {different} or {}, or an even number of values", decks + 1))
}

impl Generated {
    /// What the search reached, a line for each aim.
    pub fn summary(&self) -> Vec<String> {
        let decks = self.decks.len();
        let mut lines = vec![
            format!("Different decks: {} of {decks}", self.different_decks),
            format!("Alternating groups: {} of {}", self.alternating_groups, 3 * decks),
        ];
        let pairs = self
            .decks
            .iter()
            .enumerate()
            .flat_map(|(place, deck)| self.decks[..place].iter().map(move |other| (deck, other)));
        let shared: BTreeSet<usize> = pairs.flat_map(|(deck, other)| deck.overlap(other)).flatten().collect();
        let even = self.decks[0].values() / 3;
        lines.extend(shared.first().zip(shared.last()).map(|(fewest, most)| {
            let range = if fewest == most {
                format!("always {even}")
            } else {
                format!("{fewest} to {most}, where {even} is even")
            };
            format!("Cards shared by groups of different decks: {range}")
        }));
        lines
    }

    pub fn kit_file(&self) -> String {
        let decks = self.decks.len();
        let values = self.decks[0].values();
        let seed = self.seed;
        let summary: String = self.summary().iter().map(|line| format!("# {line}\n")).collect();
        let group = |suits: &Vec<Suit>| {
            let cards: Vec<_> =
                (1..).zip(suits).map(|(value, suit)| format!("{value}{}", suit.letter())).collect();
            format!("    \"{}\",\n", cards.join(" "))
        };
        let table = |deck: &Deck| {
            format!("\n[[decks]]\ngroups = [\n{}]\n", String::from_iter(deck.groups().iter().map(group)))
        };
        let tables: String = self.decks.iter().map(table).collect();
        format!(
            "# trikit generate --decks {decks} --values {values} --seed {seed}\n#\n{summary}\nformat = 1\n{tables}"
        )
    }
}
