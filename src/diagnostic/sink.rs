//! Collects the errors and warnings of every stage of a command in one place.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::{Diagnostic, Result, Source};

/// The most errors that are listed. Any further ones are only counted.
const MOST_ERRORS: usize = 100;
/// How many of the cards that met a problem are named in it.
const MOST_CARDS: usize = 12;

/// Keeps each error, warning and note once, in the order of arrival.
///
/// A stage that can go on after an error adds it here, so that the user is told of all at once, and
/// calls [`Self::stop_on_errors`] when it is done. A stage that cannot go on just returns its error.
/// Work that runs in parallel has a sink of its own, and its caller passes on what that holds.
#[derive(Default)]
pub struct Diagnostics(Mutex<Found>);

#[derive(Default)]
struct Found {
    warnings: Problems,
    errors: Problems,
    /// How many errors were only counted, and are not in `errors`.
    counted: usize,
    notes: Vec<String>,
}

#[derive(Default)]
struct Problems {
    /// Each problem, with the names of the cards that met it.
    listed: Vec<(Diagnostic, Vec<String>)>,
    /// The index of each problem in `listed`.
    indices: HashMap<Diagnostic, usize>,
}

impl Diagnostics {
    fn found(&self) -> MutexGuard<'_, Found> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Adds a line to the summary of a build. It tells of a choice that was made, and is no problem.
    pub fn note(&self, sentence: String) {
        let notes = &mut self.found().notes;
        if !notes.contains(&sentence) {
            notes.push(sentence);
        }
    }

    pub fn notes(&self) -> Vec<String> {
        self.found().notes.clone()
    }

    pub fn warn(&self, warning: Diagnostic) {
        self.found().warnings.add(warning, []);
    }

    /// A warning that many cards may meet. It is told once, with their names.
    pub fn warn_on(&self, card: &str, warning: Diagnostic) {
        self.found().warnings.add(warning, [card.to_owned()]);
    }

    pub fn warn_all(&self, warnings: impl IntoIterator<Item = Diagnostic>) {
        for warning in warnings {
            self.warn(warning);
        }
    }

    /// Makes an error of each misprint among the warnings.
    pub fn refuse_misprints(&self) {
        let mut found = self.found();
        for (warning, cards) in std::mem::take(&mut found.warnings).listed {
            let problems = if warning.is_misprint { &mut found.errors } else { &mut found.warnings };
            problems.add(warning, cards);
        }
    }

    pub fn error(&self, error: Diagnostic) {
        self.found().errors.add(error, []);
    }

    /// An error at a byte range of `source`.
    pub fn error_at(&self, source: &Source, span: Range<usize>, error: Diagnostic) {
        // Finding the line takes long enough to matter in a large file that is full of errors.
        if self.is_full() {
            self.found().counted += 1;
        } else {
            self.error(source.locate(span, error));
        }
    }

    /// An error that many cards may meet. It is told once, with their names.
    pub fn error_on(&self, card: &str, error: Diagnostic) {
        self.found().errors.add(error, [card.to_owned()]);
    }

    /// Returns the value of `result`, or else adds its error and returns `None`.
    pub fn report<T>(&self, result: Result<T>) -> Option<T> {
        result.map_err(|error| self.error(error)).ok()
    }

    pub fn has_errors(&self) -> bool {
        !self.found().errors.listed.is_empty()
    }

    /// Whether further errors will only be counted, so that work on their hints would be wasted.
    pub fn is_full(&self) -> bool {
        self.found().errors.listed.len() >= MOST_ERRORS
    }

    /// Fails with the first error, if there is one. Adding that error again changes nothing.
    pub fn stop_on_errors(&self) -> Result<()> {
        self.found().errors.listed.first().map_or(Ok(()), |(first, _)| Err(first.clone()))
    }

    /// Fails if there is any error, and otherwise unwraps `value`. It may be `None` only after an error.
    pub fn or_stop<T>(&self, value: Option<T>) -> Result<T> {
        self.stop_on_errors()?;
        Ok(value.expect("a step that fails says why"))
    }

    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.found().warnings.listed.iter().map(|(warning, cards)| with_cards(warning, cards)).collect()
    }

    /// The warnings of work that ran in parallel, in an order that does not depend on its threads.
    pub fn sorted_warnings(&self) -> Vec<Diagnostic> {
        let mut warnings = self.warnings();
        warnings.sort_by_cached_key(Diagnostic::to_string);
        warnings
    }

    /// The errors, with those of one file in the order of its text.
    pub fn errors(&self) -> Vec<Diagnostic> {
        let found = self.found();
        let listed = found.errors.listed.iter().take(MOST_ERRORS);
        let mut errors: Vec<Diagnostic> = listed.map(|(error, cards)| with_cards(error, cards)).collect();
        for of_one_file in errors.chunk_by_mut(|a, b| a.file == b.file) {
            of_one_file.sort_by_key(|error| error.place.as_ref().map(|place| (place.line, place.column)));
        }
        let unlisted = found.errors.listed.len() - errors.len() + found.counted;
        if unlisted > 0 {
            errors.push(Diagnostic::new(format!("{unlisted} more problems are not listed")));
        }
        errors
    }
}

impl Problems {
    fn add(&mut self, problem: Diagnostic, cards: impl IntoIterator<Item = String>) {
        let index = *self.indices.entry(problem).or_insert_with_key(|problem| {
            self.listed.push((problem.clone(), Vec::new()));
            self.listed.len() - 1
        });
        let known = &mut self.listed[index].1;
        for card in cards {
            if known.last() != Some(&card) {
                known.push(card);
            }
        }
    }
}

/// Adds the names of the cards that met `error` to its message.
fn with_cards(error: &Diagnostic, cards: &[String]) -> Diagnostic {
    let mut error = error.clone();
    let (named, others) = cards.split_at(cards.len().min(MOST_CARDS));
    if !named.is_empty() {
        error.message += &format!(", on {}", named.join(", "));
    }
    if !others.is_empty() {
        error.message += &format!(" and {} more", others.len());
    }
    error
}
