//! The faults of all cards, told at once.

use std::collections::HashMap;

use crate::diagnostic::Diagnostic;

const MOST_FAULTS: usize = 100;
const MOST_NAMED: usize = 12;

/// Each with the cards that met it.
#[derive(Default)]
pub struct Faults {
    found: Vec<(Diagnostic, Vec<String>)>,
    /// By their text.
    places: HashMap<String, usize>,
}

impl Faults {
    pub fn add(&mut self, faults: impl IntoIterator<Item = Diagnostic>, card: Option<&str>) {
        for fault in faults {
            let place = *self.places.entry(fault.to_string()).or_insert(self.found.len());
            self.found.extend((place == self.found.len()).then(|| (fault, Vec::new())));
            let cards = &mut self.found[place].1;
            cards.extend(card.filter(|card| cards.last().is_none_or(|last| last != card)).map(str::to_owned));
        }
    }

    pub fn finish(self) -> Result<(), Vec<Diagnostic>> {
        let told = |(mut fault, cards): (Diagnostic, Vec<String>)| {
            if !cards.is_empty() {
                fault.message += &format!(", on {}", cards[..cards.len().min(MOST_NAMED)].join(", "));
            }
            if cards.len() > MOST_NAMED {
                fault.message += &format!(" and {} more", cards.len() - MOST_NAMED);
            }
            fault
        };
        let untold = self.found.len().checked_sub(MOST_FAULTS).filter(|untold| *untold > 0);
        let untold = untold.map(|untold| Diagnostic::new(format!("{untold} more problems are not listed")));
        let all: Vec<_> = self.found.into_iter().take(MOST_FAULTS).map(told).chain(untold).collect();
        if all.is_empty() { Ok(()) } else { Err(all) }
    }
}
