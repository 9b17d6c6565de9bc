//! What a kit gives its booklet: the text, the cover, the figures, and facts that the text can ask for.

mod cover;
mod group_tables;
#[cfg(test)]
mod tests;

use super::{Artwork, figures};
use crate::booklet::{Look, Subject, Symbol, Vocabulary};
use crate::design::Design;
use crate::diagnostic::Source;
use crate::diagram::Spot;
use crate::frame::Frame;
use crate::geometry::{Mm, Size};
use crate::text::Key;
use crate::threefold::games::{SetName, StandIn};
use crate::threefold::kit::{Axis, Suit};

/// For each suit: the letters that call up its symbol, and the letter that the symbol is read as.
const SUIT_LETTERS: [(&[&str], Key); 3] = [
    (&["r", "к"], "booklet.suit-letter.red"),
    (&["y", "ж"], "booklet.suit-letter.yellow"),
    (&["g", "з"], "booklet.suit-letter.green"),
];

const MINUTES: [&str; 6] = ["minutes-1", "minutes-2", "minutes-3", "minutes-4", "minutes-5", "minutes-6"];

impl Subject for Artwork {
    fn design(&self) -> &Design {
        &self.design
    }

    fn sources(&self) -> Vec<Source> {
        let style = &self.kit.style;
        let text = style.booklet.clone().unwrap_or_else(|| self.words.booklet());
        [text].into_iter().chain(style.chapters.iter().cloned()).collect()
    }

    fn vocabulary(&self) -> Vocabulary {
        let kit = &self.kit;
        let words = &self.words;
        let decks = kit.decks().len();
        let values = kit.values().len();
        let mut placeholders = vec![
            ("title", self.title.clone()),
            ("cards", words.count("common.cards", decks * values * 3)),
            ("decks", words.count("booklet.decks", decks)),
            ("deck-cards", words.count("common.cards", values * 3)),
            ("group-cards", words.count("common.cards", values)),
            ("top-value", values.to_string()),
            ("columns", words.count("booklet.columns", kit.field.columns)),
            ("rows", words.count("booklet.rows", kit.field.rows)),
        ];
        placeholders.extend(Suit::ALL.map(|suit| (suit.key(), self.suit_name(suit).to_owned())));
        // Other tables are played as the small set.
        let played = self.set.unwrap_or(SetName::Small);
        let stand_in = StandIn::of(kit);
        placeholders.extend(MINUTES.into_iter().zip(played.minutes().map(|minutes| minutes.to_string())));
        let cell =
            |spot: fn(&StandIn) -> Spot| stand_in.as_ref().map(|it| spot(it).to_string()).unwrap_or_default();
        placeholders.extend([
            ("game-top", played.set().field.values.to_string()),
            ("zone-cells", played.set().zone_cells().to_string()),
            ("first-cell", cell(|it| it.field.first)),
            ("first-zone-cell", cell(|it| it.zone.first)),
            ("last-cell", cell(|it| it.field.last)),
        ]);
        let conditions = vec![
            ("small-set", self.set == Some(SetName::Small)),
            ("large-set", self.set == Some(SetName::Large)),
            ("nine-set", self.set == Some(SetName::Nine)),
            ("own-tables", self.set.is_none()),
            ("small-games", played == SetName::Small),
            ("holds-small-set", stand_in.is_some()),
            ("zeros", kit.uses_zeros()),
            ("midline", kit.field.midline().is_some()),
            ("values-on-rows", kit.field.values_on == Axis::Rows),
        ];
        let symbol = |suit: Suit| {
            let (names, reading) = SUIT_LETTERS[suit as usize];
            Symbol {
                names: names.iter().map(ToString::to_string).collect(),
                reading: words.text(reading).to_owned(),
                drawing: self.suit(suit),
            }
        };
        Vocabulary {
            placeholders,
            conditions,
            figures: figures::NAMES.iter().cloned().chain(self.own.illustrations.names()).collect(),
            symbols: Suit::ALL.map(symbol).into_iter().chain(self.own.illustrations.symbols()).collect(),
            tables: Some("group-tables"),
        }
    }

    fn front_cover(&self, look: &Look) -> Frame {
        cover::front(self, look)
    }

    fn figure(&self, name: &str, room: Size) -> Option<Frame> {
        figures::draw(self, name, room).or_else(|| self.own.illustrations.draw(name, room))
    }

    fn smallest_figure(&self, name: &str) -> Option<Size> {
        figures::smallest(self, name).or_else(|| self.own.illustrations.smallest(name))
    }

    fn tables(&self, look: &Look, width: Mm) -> Vec<Frame> {
        group_tables::tables(self, look, width)
    }
}
