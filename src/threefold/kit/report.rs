//! The result of verifying a kit's tables: the violations, and facts about how the decks relate.

use std::collections::{BTreeMap, BTreeSet};

use super::rules::{self, Rule, listed};
use super::tables::{Pips, Tables, valid_deck};
use super::{Deck, DeckId, census};
use crate::diagnostic::{Diagnostic, Source};

/// Only this many violations are listed. The rest are counted.
const MOST_VIOLATIONS: usize = 500;
/// With more decks than this, overlaps are noted for the kit as a whole.
const MOST_DECKS_COMPARED: usize = 6;

/// One way in which a deck breaks a rule.
#[derive(Debug, Clone)]
pub struct Violation {
    pub rule: Rule,
    pub deck: DeckId,
    /// Its message names the deck and the rule.
    pub diagnostic: Diagnostic,
}

pub type Pair = [DeckId; 2];

#[derive(Debug, Clone)]
pub struct Report {
    /// Each deck as it is written, without zeros.
    pub written: Vec<Pips>,
    /// Each deck that keeps the rules. A deck that breaks one, other than `inverse`, is `None`.
    pub valid_decks: Vec<Option<Deck>>,
    /// The number of values in a deck.
    pub values: usize,
    pub violations: Vec<Violation>,
    /// How many more violations there are than those listed.
    pub unlisted_violations: usize,
    /// Each rule's name, and whether no breach of it was found.
    pub verdicts: [(&'static str, bool); 5],
}

impl Report {
    pub(super) fn new(tables: &Tables, source: &Source) -> Self {
        let written: Vec<Pips> = tables.decks.iter().map(|deck| deck.pips()).collect();
        let has_the_values = |deck: &Deck| deck.values() == tables.values;
        let valid_decks: Vec<_> =
            written.iter().map(|groups| valid_deck(groups).filter(has_the_values)).collect();
        let breaches = rules::breaches(tables, &valid_decks);
        let is_kept = |rule| breaches.iter().all(|(_, breach)| breach.rule != rule);
        let verdicts = Rule::ALL.map(|rule| (rule.name(), is_kept(rule)));
        let unlisted_violations = breaches.len().saturating_sub(MOST_VIOLATIONS);
        let mut violations = Vec::new();
        for (deck, breach) in breaches.into_iter().take(MOST_VIOLATIONS) {
            let message = format!("deck {deck}, {}: {}", breach.rule.name(), breach.message);
            let diagnostic = Diagnostic { hint: breach.hint, ..source.error(breach.span, message) };
            violations.push(Violation { rule: breach.rule, deck, diagnostic });
        }
        Self { written, valid_decks, values: tables.values, violations, unlisted_violations, verdicts }
    }

    fn valid_decks_with_ids(&self) -> impl Iterator<Item = (DeckId, &Deck)> {
        self.valid_decks
            .iter()
            .enumerate()
            .filter_map(|(index, deck)| Some((DeckId::from_index(index), deck.as_ref()?)))
    }

    /// Every pair of valid decks, with the earlier deck first.
    fn pairs(&self) -> impl Iterator<Item = (Pair, &Deck, &Deck)> {
        self.valid_decks_with_ids().flat_map(|(id, deck)| {
            let later = self.valid_decks_with_ids().filter(move |(other, _)| *other > id);
            later.map(move |(other_id, other)| ([id, other_id], deck, other))
        })
    }

    pub fn inverse_pairs(&self) -> Vec<Pair> {
        self.pairs().filter(|(_, a, b)| a.inverse().matches(b)).map(|(pair, ..)| pair).collect()
    }

    pub fn identical_pairs(&self) -> Vec<Pair> {
        self.pairs().filter(|(_, a, b)| a.matches(b)).map(|(pair, ..)| pair).collect()
    }

    /// For each pair, how many cards each group of the first deck shares with each group of the second.
    pub fn overlaps(&self) -> Vec<(Pair, [[usize; 3]; 3])> {
        self.pairs().map(|(pair, a, b)| (pair, a.overlap(b))).collect()
    }

    /// Facts about the valid decks. None of them is a failure.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = self.overlap_notes();
        let own_inverse = self.valid_decks_with_ids().filter(|(_, deck)| deck.inverse().matches(deck));
        match own_inverse.map(|(id, _)| id).collect::<Vec<_>>().as_slice() {
            [] => {}
            [deck] => notes.push(format!("Deck {deck} is its own inverse.")),
            decks => notes.push(format!("Decks {} are their own inverses.", listed(decks, "and"))),
        }
        if let Some(decks) = self.valid_decks.iter().map(Option::as_ref).collect::<Option<Vec<_>>>() {
            notes.extend(census::notes(&decks));
        }
        notes
    }

    /// Says how many cards the groups of two decks share. Pairs with the same numbers share a note.
    fn overlap_notes(&self) -> Vec<String> {
        let mut pairs_by_counts = BTreeMap::<BTreeSet<usize>, Vec<Pair>>::new();
        for (pair, shared) in self.overlaps() {
            pairs_by_counts.entry(shared.into_iter().flatten().collect()).or_default().push(pair);
        }
        if pairs_by_counts.is_empty() {
            return Vec::new();
        }
        let all_pairs_are_alike = pairs_by_counts.len() == 1 && self.valid_decks.len() > 2;
        if all_pairs_are_alike || self.valid_decks.len() > MOST_DECKS_COMPARED {
            let counts = pairs_by_counts.into_keys().flatten().collect();
            return vec![format!("Two groups of different decks {}.", share_cards(&counts))];
        }
        let mut by_first_pair: Vec<_> = pairs_by_counts.into_iter().collect();
        by_first_pair.sort_by_key(|(_, pairs)| pairs[0]);
        let mut notes = Vec::new();
        for (counts, pairs) in by_first_pair {
            let pairs = listed(pairs.iter().map(|[first, second]| format!("{first}–{second}")), "and");
            notes.push(format!("Groups of decks {pairs} {}.", share_cards(&counts)));
        }
        notes
    }
}

/// Words such as "always share 2 cards" or "share 3 or 0 cards".
fn share_cards(counts: &BTreeSet<usize>) -> String {
    match counts.first() {
        Some(1) if counts.len() == 1 => "always share 1 card".to_owned(),
        Some(count) if counts.len() == 1 => format!("always share {count} cards"),
        _ => format!("share {} cards", listed(counts.iter().rev(), "or")),
    }
}
