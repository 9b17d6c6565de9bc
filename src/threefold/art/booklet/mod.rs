//! Gives the booklet what it needs of a kit: the text, the cover, the figures, and the facts that the text
//! can ask for.

mod cover;
mod group_tables;
mod rules_sheet;
#[cfg(test)]
mod tests;

pub use self::rules_sheet::RulesSheet;
use super::{Artwork, figures};
use crate::booklet::{BookletStyle, Subject, Symbol, Vocabulary};
use crate::design::Design;
use crate::diagnostic::Source;
use crate::frame::Frame;
use crate::geometry::{Mm, Size};
use crate::threefold::games::{SetName, SmallSetArea};
use crate::threefold::kit::{Axis, Suit};

/// The placeholders for how long each game takes.
const MINUTES: [&str; 6] = ["minutes-1", "minutes-2", "minutes-3", "minutes-4", "minutes-5", "minutes-6"];

impl Subject for Artwork {
    fn design(&self) -> &Design {
        &self.design
    }

    fn sources(&self) -> Vec<Source> {
        let file = &self.kit.style.file;
        let text = file.booklet_text.clone().unwrap_or_else(|| self.words.booklet());
        [text].into_iter().chain(file.booklet_chapters.iter().cloned()).collect()
    }

    fn vocabulary(&self) -> Vocabulary {
        let suits = Suit::ALL.map(|suit| suit_symbol(self, suit));
        Vocabulary {
            placeholders: placeholders(self),
            conditions: conditions(self),
            figures: figures::NAMES.iter().cloned().chain(self.own.illustrations.names()).collect(),
            symbols: suits.into(),
            icons: self.own.illustrations.icons.clone(),
            icon_names: self.own.illustrations.icon_names.clone(),
            tables: Some("group-tables"),
        }
    }

    fn front_cover(&self, style: &BookletStyle) -> Frame {
        cover::front(self, style)
    }

    fn figure(&self, name: &str, room: Size) -> Option<Frame> {
        figures::draw(self, name, room).or_else(|| self.own.illustrations.draw(name, room))
    }

    fn smallest_figure(&self, name: &str) -> Option<Size> {
        figures::smallest(self, name).or_else(|| self.own.illustrations.smallest(name))
    }

    fn tables(&self, style: &BookletStyle, width: Mm) -> Vec<Frame> {
        group_tables::tables(self, style, width)
    }
}

/// The words that the text can ask for in braces, as in `{cards}`.
fn placeholders(art: &Artwork) -> Vec<(String, String)> {
    let kit = &art.kit;
    let words = &art.words;
    let decks = kit.decks().len();
    let values = kit.values().len();
    let mut placeholders = vec![
        ("title", art.title.clone()),
        ("cards", words.count("common.cards", decks * values * 3)),
        ("decks", words.count("booklet.decks", decks)),
        ("deck-cards", words.count("common.cards", values * 3)),
        ("group-cards", words.count("common.cards", values)),
        ("top-value", values.to_string()),
        ("columns", words.count("booklet.columns", kit.field.columns)),
        ("rows", words.count("booklet.rows", kit.field.rows)),
    ];
    placeholders.extend(Suit::ALL.map(|suit| (suit.key(), art.suit_name(suit).to_owned())));
    let played = art.played_set();
    placeholders.extend(MINUTES.into_iter().zip(played.minutes().map(|minutes| minutes.to_string())));
    let [first_cell, first_zone_cell, last_cell] = match SmallSetArea::of(kit) {
        Some(area) => [area.field.first, area.zone.first, area.field.last].map(|spot| spot.to_string()),
        None => Default::default(),
    };
    placeholders.extend([
        ("game-top", played.set().field.values.to_string()),
        ("zone-cells", played.set().zone_cells().to_string()),
        ("first-cell", first_cell),
        ("first-zone-cell", first_zone_cell),
        ("last-cell", last_cell),
    ]);
    let own = placeholders.into_iter().map(|(name, value)| (name.to_owned(), value));
    own.chain(kit.style.file.edition.placeholders()).collect()
}

/// The facts that the text can test with `::if`.
fn conditions(art: &Artwork) -> Vec<(&'static str, bool)> {
    let kit = &art.kit;
    vec![
        ("small-set", art.set == Some(SetName::Small)),
        ("large-set", art.set == Some(SetName::Large)),
        ("nine-set", art.set == Some(SetName::Nine)),
        ("own-tables", art.set.is_none()),
        ("small-games", art.played_set() == SetName::Small),
        ("holds-small-set", SmallSetArea::of(kit).is_some()),
        ("zeros", kit.uses_zeros()),
        ("midline", kit.field.midline().is_some()),
        ("values-on-rows", kit.field.values_on == Axis::Rows),
        (rules_sheet::CONDITION, false),
    ]
}

/// The symbol that the text calls up by a suit's English or Russian letter, as in `{40R}`.
fn suit_symbol(art: &Artwork, suit: Suit) -> Symbol {
    let (letters, reading) = match suit {
        Suit::Red => (["r", "к"], "booklet.suit-letter.red"),
        Suit::Yellow => (["y", "ж"], "booklet.suit-letter.yellow"),
        Suit::Green => (["g", "з"], "booklet.suit-letter.green"),
    };
    Symbol {
        names: letters.map(String::from).into(),
        reading: art.words.text(reading).to_owned(),
        drawing: art.suit(suit),
    }
}
