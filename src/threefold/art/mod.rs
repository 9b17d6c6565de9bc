//! Draws a kit's pieces as frames, at the sizes that the plan gives.

mod booklet;
mod box_faces;
mod brand;
mod card;
mod field;
mod figures;
mod miniatures;
mod own;
mod symbols;
mod templated;

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

pub use self::booklet::RulesSheet;
use self::brand::Brand;
use self::card::CardLayout;
use self::miniatures::Miniatures;
pub use self::miniatures::in_a_square;
use self::own::Own;
pub use self::templated::Side;
use self::templated::Templated;
use super::games::SetName;
use super::kit::{Card, DeckId, GroupId, Kit, Look, Suit, Value};
use crate::design::{Design, DesignOptions, Theme};
use crate::text::{Fonts, Wording};

/// All that is needed to draw one kit, in one language and palette.
pub struct Artwork {
    pub kit: Kit,
    pub design: Arc<Design>,
    pub templated: Arc<Templated>,
    pub own: Own,
    brand: Brand,
    miniatures: OnceLock<Miniatures>,
    /// The built-in set that this kit is, if it is one.
    set: Option<SetName>,
    /// The other built-in sets in this kit's style, each made when the booklet first shows it.
    other_sets: [OnceLock<Box<Self>>; 3],
}

/// Whatever can be drawn with a design can be drawn with a kit's artwork.
impl Deref for Artwork {
    type Target = Design;

    fn deref(&self) -> &Design {
        &self.design
    }
}

impl Artwork {
    pub fn new(kit: Kit, words: Wording, DesignOptions { ink_saver, large_print }: DesignOptions) -> Self {
        let style = &kit.style;
        let theme = Theme::new(style.ground, style.suit(Suit::Red).color, ink_saver);
        let theme = if style.look == Look::Plain { theme.with_light_cells() } else { theme };
        let brand = Brand::new(style, &theme);
        let design = Design {
            fonts: Fonts::new(style.file.heading_fonts())
                .with_own(style.listed_fonts.clone())
                .with_system(style.system_fonts.clone())
                .in_language(words.code())
                .into(),
            title: style.file.title.as_deref().unwrap_or_else(|| words.text("common.full-title")).to_owned(),
            credit: words.text("common.credit").to_owned(),
            emblems: brand.emblems(&theme),
            ornament: symbols::rosette::ripples,
            theme,
            words: words.into(),
            large_print,
        };
        Self::with(kit, design.into(), brand)
    }

    fn with(kit: Kit, design: Arc<Design>, brand: Brand) -> Self {
        Self {
            set: SetName::of(&kit),
            kit,
            design,
            templated: Arc::default(),
            own: Own::default(),
            brand,
            miniatures: OnceLock::new(),
            other_sets: Default::default(),
        }
    }

    pub fn miniatures(&self) -> &Miniatures {
        self.miniatures.get_or_init(|| Miniatures::new(self))
    }

    /// The set whose rules the booklet gives. A user's own tables are played as the small set.
    fn played_set(&self) -> SetName {
        self.set.unwrap_or(SetName::Small)
    }

    /// A built-in set in this kit's style.
    fn of_set(&self, name: SetName) -> &Self {
        if self.set == Some(name) {
            return self;
        }
        self.other_sets[name as usize].get_or_init(|| {
            let kit = Kit::built_in(name.key(), self.kit.style.clone());
            let other = Self::with(kit, self.design.clone(), Brand::new(&self.kit.style, &self.theme));
            Box::new(Self { templated: self.templated.clone(), ..other })
        })
    }

    /// The manual's name for the set, or else the number of its cards.
    fn set_name(&self) -> String {
        let key = match self.set {
            Some(SetName::Small) => "common.set.small",
            Some(SetName::Large) => "common.set.large",
            Some(SetName::Nine) => "common.set.nine",
            None => return self.words.count("common.cards", self.kit.cards().count()),
        };
        self.words.text(key).to_owned()
    }

    /// A line that says how many decks the kit has, and of what values.
    fn contents(&self) -> String {
        let decks = self.words.count("booklet.decks", self.kit.decks().len());
        self.words.fill("common.set.contents", &[("decks", &decks), ("top", &self.kit.values().len())])
    }

    /// A card of each suit, from the last three decks and the highest values, in which the sets differ most.
    fn showpieces(&self) -> [Card; 3] {
        let decks = self.kit.decks().len();
        let values = self.kit.values().len();
        Suit::ALL.map(|suit| {
            let deck = DeckId::from_index((decks + suit as usize).saturating_sub(3));
            let cards = GroupId::ALL
                .map(|group| self.kit.card(deck, group, Value::from_index(values - 3 + suit as usize)));
            cards.into_iter().find(|card| card.suit == suit).unwrap_or(cards[0])
        })
    }

    /// The name that the kit file gives the suit, or else the language's.
    fn suit_name(&self, suit: Suit) -> &str {
        let own = self.kit.style.suit(suit).name.as_deref();
        own.unwrap_or_else(|| {
            self.words.text(["common.suit.red", "common.suit.yellow", "common.suit.green"][suit as usize])
        })
    }
}
