//! Draws each piece as a frame, at the size that the plan gives.

pub mod booklet;
pub mod calibration;
pub mod carton;
pub mod figures;
pub mod guide;
pub mod marks;
mod page;
pub mod strategy;
mod theme;

use std::sync::Arc;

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
}

impl Artwork {
    pub fn new(kit: Arc<Kit>, words: Arc<Wording>, ink_saver: bool) -> Self {
        let fonts = Arc::new(Fonts::new(kit.style.font.clone()));
        Self { theme: Theme::new(&kit.style, ink_saver), kit, fonts, words }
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
