//! Draws a kit's pieces as frames, at the sizes that the plan gives.

mod booklet;
mod box_faces;
mod brand;
mod card;
mod field;
mod figures;
mod miniatures;
mod symbols;

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use self::brand::Brand;
use self::card::CardLayout;
use self::miniatures::Miniatures;
use super::kit::{Kit, Suit};
use crate::design::{Design, Theme};
use crate::text::{Fonts, Wording};

/// One kit, in one language and palette.
pub struct Artwork {
    pub kit: Kit,
    pub design: Arc<Design>,
    brand: Brand,
    miniatures: OnceLock<Miniatures>,
    small_set: OnceLock<Option<Box<Self>>>,
}

/// Whatever can be drawn with a design can be drawn with a kit's artwork.
impl Deref for Artwork {
    type Target = Design;

    fn deref(&self) -> &Design {
        &self.design
    }
}

impl Artwork {
    pub fn new(kit: Kit, words: Wording, ink_saver: bool) -> Self {
        let style = &kit.style;
        let theme = Theme::new(style.ground, style.suit(Suit::Red).color, ink_saver);
        let brand = Brand::new(style, &theme);
        let design = Design {
            fonts: Fonts::new(style.font.clone()),
            title: style.title.as_deref().unwrap_or_else(|| words.text("common.full-title")).to_owned(),
            credit: words.text("common.credit").to_owned(),
            emblems: brand.emblems(&theme),
            ornament: symbols::rosette::ripples,
            theme,
            words,
        };
        Self::with(kit, design.into(), brand)
    }

    fn with(kit: Kit, design: Arc<Design>, brand: Brand) -> Self {
        Self { kit, design, brand, miniatures: OnceLock::new(), small_set: OnceLock::new() }
    }

    pub fn miniatures(&self) -> &Miniatures {
        self.miniatures.get_or_init(|| Miniatures::new(self))
    }

    /// The small set, which the six games are written for, in this kit's style.
    fn of_small_set(&self) -> &Self {
        let style = &self.kit.style;
        let small =
            || Self::with(Kit::small(style.clone()), self.design.clone(), Brand::new(style, &self.theme));
        let other = self.small_set.get_or_init(|| (!self.kit.is_small_set()).then(|| Box::new(small())));
        other.as_deref().unwrap_or(self)
    }

    /// It may be a user's text.
    fn suit_name(&self, suit: Suit) -> &str {
        let own = self.kit.style.suit(suit).name.as_deref();
        own.unwrap_or_else(|| {
            self.words.text(["common.suit.red", "common.suit.yellow", "common.suit.green"][suit as usize])
        })
    }
}
