//! All that the verifier finds out about a kit's tables.

use std::collections::{BTreeMap, BTreeSet};

use super::rules::{self, Rule, listed};
use super::tables::{Pips, Tables, sound_deck};
use super::{Deck, DeckId, census};
use crate::diagnostic::Diagnostic;
use crate::diagnostic::Source;

/// Past this many, faults are only counted.
const MOST_FAULTS: usize = 500;
/// With more decks than this, overlaps are noted for the kit as a whole.
const MOST_DECKS_COMPARED: usize = 6;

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
    /// `None` for a deck that breaks a rule other than `inverse`.
    pub sound: Vec<Option<Deck>>,
    pub values: usize,
    pub faults: Vec<Violation>,
    /// How many more faults there are than those listed.
    pub unlisted: usize,
    /// Each rule's name, and whether no breach of it was found.
    pub verdicts: [(&'static str, bool); 5],
}

impl Report {
    pub(super) fn new(tables: &Tables, source: &Source) -> Self {
        let written: Vec<Pips> = tables.decks.iter().map(|deck| deck.pips()).collect();
        let has_the_values = |deck: &Deck| deck.values() == tables.values;
        let sound: Vec<_> = written.iter().map(|groups| sound_deck(groups).filter(has_the_values)).collect();
        let breaches = rules::breaches(tables, &sound);
        let verdicts =
            Rule::ALL.map(|rule| (rule.name(), breaches.iter().all(|(_, found)| found.rule != rule)));
        let unlisted = breaches.len().saturating_sub(MOST_FAULTS);
        let fault = |(deck, breach): (DeckId, rules::Breach)| {
            let message = format!("deck {deck}, {}: {}", breach.rule.name(), breach.message);
            let diagnostic = Diagnostic { hint: breach.hint, ..source.error(breach.span, message) };
            Violation { rule: breach.rule, deck, diagnostic }
        };
        let faults = breaches.into_iter().take(MOST_FAULTS).map(fault).collect();
        Self { written, sound, values: tables.values, faults, unlisted, verdicts }
    }

    fn sound_decks(&self) -> impl Iterator<Item = (DeckId, &Deck)> {
        self.sound
            .iter()
            .enumerate()
            .filter_map(|(index, deck)| Some((DeckId::from_index(index), deck.as_ref()?)))
    }

    /// Every two sound decks, the earlier first.
    fn pairs(&self) -> impl Iterator<Item = (Pair, &Deck, &Deck)> {
        self.sound_decks().flat_map(|(id, deck)| {
            let later = self.sound_decks().filter(move |(other, _)| *other > id);
            later.map(move |(other_id, other)| ([id, other_id], deck, other))
        })
    }

    pub fn inverse_pairs(&self) -> Vec<Pair> {
        self.pairs().filter(|(_, a, b)| a.inverse().matches(b)).map(|(pair, ..)| pair).collect()
    }

    pub fn identical_pairs(&self) -> Vec<Pair> {
        self.pairs().filter(|(_, a, b)| a.matches(b)).map(|(pair, ..)| pair).collect()
    }

    /// For each pair: how many cards each group of the first deck shares with each group of the second.
    pub fn overlaps(&self) -> Vec<(Pair, [[usize; 3]; 3])> {
        self.pairs().map(|(pair, a, b)| (pair, a.overlap(b))).collect()
    }

    /// Facts about the sound decks. None of them is a failure.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = self.overlap_notes();
        let own_inverse = self.sound_decks().filter(|(_, deck)| deck.inverse().matches(deck));
        match own_inverse.map(|(id, _)| id).collect::<Vec<_>>().as_slice() {
            [] => {}
            [deck] => notes.push(format!("Deck {deck} is its own inverse.")),
            decks => notes.push(format!("Decks {} are their own inverses.", listed(decks, "and"))),
        }
        if let Some(decks) = self.sound.iter().map(Option::as_ref).collect::<Option<Vec<_>>>() {
            notes.extend(census::notes(&decks));
        }
        notes
    }

    fn overlap_notes(&self) -> Vec<String> {
        let mut by_counts = BTreeMap::<BTreeSet<usize>, Vec<Pair>>::new();
        for (pair, matrix) in self.overlaps() {
            by_counts.entry(matrix.into_iter().flatten().collect()).or_default().push(pair);
        }
        let shared = |counts: &BTreeSet<usize>| match counts.first() {
            Some(1) if counts.len() == 1 => "always share 1 card".to_owned(),
            Some(count) if counts.len() == 1 => format!("always share {count} cards"),
            _ => format!("share {} cards", listed(counts.iter().rev(), "or")),
        };
        let is_alike_throughout = by_counts.len() == 1 && self.sound.len() > 2;
        if !by_counts.is_empty() && (is_alike_throughout || self.sound.len() > MOST_DECKS_COMPARED) {
            let counts = by_counts.into_keys().flatten().collect();
            return vec![format!("Two groups of different decks {}.", shared(&counts))];
        }
        let mut kinds: Vec<_> = by_counts.into_iter().collect();
        kinds.sort_by_key(|(_, pairs)| pairs[0]);
        let note = |(counts, pairs): &(_, Vec<Pair>)| {
            let pairs = listed(pairs.iter().map(|[first, second]| format!("{first}–{second}")), "and");
            format!("Groups of decks {pairs} {}.", shared(counts))
        };
        kinds.iter().map(note).collect()
    }
}
