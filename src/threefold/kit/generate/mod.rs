//! Finds complementary tables of any size, for `trikit generate`.
//!
//! It has three aims, and follows each as far as the earlier ones allow:
//!
//! 1. The decks differ.
//! 2. Their groups *alternate*: no two neighbouring values have the same suit.
//! 3. They overlap *evenly*: two groups of different decks share a third of their cards.
//!
//! `start` meets the first two, and `search` works towards the third.

mod bit_deck;
mod search;
mod start;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;

use super::rules::listed;
use super::{Deck, MAX_DECKS, MAX_VALUES, Rng};
use crate::diagnostic::{Diagnostic, Result};

/// How many changes the search tries.
const TRIES: usize = 400_000;

pub struct Generated {
    decks: Vec<Deck>,
    seed: u64,
    different_decks: usize,
    alternating_groups: usize,
    /// This says why some decks are repeated, if any are.
    pub warning: Option<Diagnostic>,
}

pub fn generate(decks: usize, values: usize, seed: u64) -> Result<Generated> {
    check_size(decks, values)?;
    Ok(search_for(decks, values, seed, TRIES))
}

fn check_size(decks: usize, values: usize) -> Result<()> {
    if !(1..=MAX_DECKS).contains(&decks) {
        let refusal = Diagnostic::new(format!("a kit cannot have {decks} decks"));
        return Err(refusal.hint(format!("ask for 1 to {MAX_DECKS}")));
    }
    let rounded_down = values.min(MAX_VALUES) / 3 * 3;
    let nearest = [rounded_down, rounded_down + 3].into_iter().filter(|near| (3..=MAX_VALUES).contains(near));
    let cause = match values {
        0 => "a deck cannot have 0 values".to_owned(),
        _ if values > MAX_VALUES => format!("{values} values are past the limit of {MAX_VALUES}"),
        _ if values != rounded_down => format!("three suits cannot share a group of {values} equally"),
        _ => return Ok(()),
    };
    Err(Diagnostic::new(cause).hint(format!("use --values {}", listed(nearest, "or"))))
}

fn search_for(decks: usize, values: usize, seed: u64, tries: usize) -> Generated {
    let mut rng = Rng::new(seed);
    let mut different = start::starting_decks(decks, values, &mut rng);
    if decks > 1 {
        different = search::with_inverses(&search::even_out(different, tries, &mut rng));
    }
    let all = different.iter().cycle().take(decks);
    Generated {
        decks: all.clone().map(|deck| deck.deck()).collect(),
        seed,
        different_decks: different.len(),
        alternating_groups: all.map(|deck| 3 - deck.non_alternating()).sum(),
        warning: (different.len() < decks).then(|| why_decks_repeat(decks, different.len(), values)),
    }
}

fn why_decks_repeat(decks: usize, different: usize, values: usize) -> Diagnostic {
    // With 6 values or more, there are more different decks than a kit may have.
    if values == 3 {
        let exist = start::every_deck(values).len();
        let message = format!("only {exist} different decks of {values} values exist, so they are repeated");
        return Diagnostic::new(message).hint(format!("use --values 6 or more for {decks} different decks"));
    }
    let message = format!(
        "deck {decks} repeats deck 1: no deck of {values} values is its own inverse, \
         so different decks come in pairs"
    );
    Diagnostic::new(message)
        .hint(format!("use --decks {different} or {}, or an even number of values", decks + 1))
}

impl Generated {
    /// Says how far each of the three aims was met, in one line each.
    pub fn summary(&self) -> Vec<String> {
        let decks = self.decks.len();
        let mut lines = vec![
            format!("Different decks: {} of {decks}", self.different_decks),
            format!("Alternating groups: {} of {}", self.alternating_groups, 3 * decks),
        ];
        let mut shared = BTreeSet::new();
        for (index, deck) in self.decks.iter().enumerate() {
            for earlier in &self.decks[..index] {
                shared.extend(deck.overlap(earlier).into_iter().flatten());
            }
        }
        if let (Some(fewest), Some(most)) = (shared.first(), shared.last()) {
            let even = self.decks[0].values() / 3;
            let range = if fewest == most {
                format!("always {even}")
            } else {
                format!("{fewest} to {most}, where {even} is even")
            };
            lines.push(format!("Cards shared by groups of different decks: {range}"));
        }
        lines
    }

    /// The text of a kit file with these tables.
    pub fn kit_file(&self) -> String {
        let decks = self.decks.len();
        let values = self.decks[0].values();
        let mut text =
            format!("# trikit generate --decks {decks} --values {values} --seed {}\n#\n", self.seed);
        for line in self.summary() {
            text += &format!("# {line}\n");
        }
        text += "\nformat = 1\n";
        for deck in &self.decks {
            text += "\n[[decks]]\ngroups = [\n";
            for suits in deck.groups() {
                let cards: Vec<_> =
                    (1..).zip(suits).map(|(value, suit)| format!("{value}{}", suit.letter())).collect();
                text += &format!("    \"{}\",\n", cards.join(" "));
            }
            text += "]\n";
        }
        text
    }
}
