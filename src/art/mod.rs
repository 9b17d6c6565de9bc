//! Draws each piece as a frame, at the size that the plan gives.

pub mod booklet;
mod brand;
pub mod calibration;
mod card;
pub mod carton;
mod field;
pub mod figures;
pub mod guide;
pub mod marks;
mod miniatures;
mod page;
pub mod strategy;
mod symbols;
mod theme;

use std::sync::{Arc, OnceLock};

pub use card::{CardLayout, Cards};
pub use field::column_name;
pub use miniatures::Miniatures;
pub use page::{Bookmark, Link, Page, Target};
pub use theme::Theme;

use crate::kit::{Kit, Suit};
use crate::text::{Fonts, Wording};

/// All that drawing needs: one kit, in one language and palette.
pub struct Artwork {
    pub kit: Arc<Kit>,
    pub theme: Theme,
    pub fonts: Arc<Fonts>,
    pub words: Arc<Wording>,
    brand: OnceLock<brand::Brand>,
    miniatures: OnceLock<Miniatures>,
    small_set: OnceLock<Option<Box<Self>>>,
}

impl Artwork {
    pub fn new(kit: Arc<Kit>, words: Arc<Wording>, ink_saver: bool) -> Self {
        let fonts = Arc::new(Fonts::new(kit.style.font.clone()));
        Self::with_fonts(kit, fonts, words, ink_saver)
    }

    fn with_fonts(kit: Arc<Kit>, fonts: Arc<Fonts>, words: Arc<Wording>, ink_saver: bool) -> Self {
        let theme = Theme::new(&kit.style, ink_saver);
        Self {
            kit,
            theme,
            fonts,
            words,
            brand: OnceLock::new(),
            miniatures: OnceLock::new(),
            small_set: OnceLock::new(),
        }
    }

    pub fn miniatures(&self) -> &Miniatures {
        self.miniatures.get_or_init(|| Miniatures::new(self))
    }

    /// The small set, which the six games are written for, in this kit's style.
    pub fn of_small_set(&self) -> &Self {
        let other = self.small_set.get_or_init(|| {
            let small = || Arc::new(Kit::small(self.kit.style.clone()));
            let (fonts, words) = (self.fonts.clone(), self.words.clone());
            (!self.kit.is_small_set())
                .then(|| Box::new(Self::with_fonts(small(), fonts, words, self.theme.ink_saver)))
        });
        other.as_deref().unwrap_or(self)
    }

    /// The kit's full title. It may be a user's text.
    pub fn title(&self) -> &str {
        self.kit.style.title.as_deref().unwrap_or_else(|| self.words.text("common.full-title"))
    }

    /// It may be a user's text.
    pub fn suit_name(&self, suit: Suit) -> &str {
        let own = self.kit.style.suit(suit).name.as_deref();
        own.unwrap_or_else(|| self.words.text(&format!("common.suit.{}", suit.key())))
    }
}
