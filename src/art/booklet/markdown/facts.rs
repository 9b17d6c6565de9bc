//! What the text can ask about the kit: `{placeholders}` and `::if` conditions.

use crate::art::Artwork;
use crate::diagnostic::{Diagnostic, Result};
use crate::kit::{Axis, Suit};

pub struct Facts {
    pub placeholders: Vec<(&'static str, String)>,
    conditions: [(&'static str, bool); 4],
    /// Whether straight quotes are to become English ones.
    pub is_english: bool,
}

impl Facts {
    pub fn of(art: &Artwork) -> Self {
        let (kit, words) = (&art.kit, &art.words);
        let (decks, values) = (kit.decks().len(), kit.values().len());
        let mut placeholders = vec![
            ("title", art.title().to_owned()),
            ("cards", words.count("common.cards", decks * values * 3)),
            ("decks", words.count("booklet.decks", decks)),
            ("deck-cards", words.count("common.cards", values * 3)),
            ("group-cards", words.count("common.cards", values)),
            ("top-value", values.to_string()),
            ("columns", words.count("booklet.columns", kit.field.columns)),
            ("rows", words.count("booklet.rows", kit.field.rows)),
        ];
        placeholders.extend(Suit::ALL.map(|suit| (suit.key(), art.suit_name(suit).to_owned())));
        let conditions = [
            ("small-set", kit.is_small_set()),
            ("zeros", kit.uses_zeros()),
            ("midline", kit.field.midline().is_some()),
            ("values-on-rows", kit.field.values_on == Axis::Rows),
        ];
        Self { placeholders, conditions, is_english: words.code().split('-').next() == Some("en") }
    }

    pub fn holds(&self, condition: &str) -> Result<bool> {
        let found = self.conditions.iter().find(|(name, _)| *name == condition);
        let unknown = || Diagnostic::unknown("condition", condition, self.conditions.map(|(name, _)| name));
        found.map(|(_, holds)| *holds).ok_or_else(unknown)
    }
}
