//! Draws what a kit file adds to the threefold cards: faces from templates, extra cards, and pictures for the
//! booklet.

use super::Artwork;
use super::templated::USUAL_CARD;
use crate::diagnostic::{Diagnostics, Result};
use crate::geometry::Size;
use crate::own_cards::{FaceMaker, Illustrations, OwnCards, OwnSet};
use crate::threefold::games::SetName;
use crate::threefold::kit::Look;
use crate::world::World;

#[derive(Default)]
pub struct Own {
    pub extras: OwnSet,
    /// The checksum of the extras, for the manifest.
    pub checksum: String,
    pub illustrations: Illustrations,
}

impl Artwork {
    /// The size that the cards are designed for, if the kit file or a template gives one.
    pub fn card_size(&self) -> Option<Size> {
        self.kit.style.file.card_size.or(self.templated.size)
    }

    /// Draws all that is the user's own. `asked` is the size on the command line.
    pub fn draw_own(
        &mut self,
        world: &dyn World,
        asked: Option<Size>,
        diagnostics: &Diagnostics,
    ) -> Result<()> {
        let style = &self.kit.style;
        let file = style.file.clone();
        let has_texts = file.booklet().next().is_some();
        let has_templates = style.look == Look::Plain || !style.templates.is_empty();
        if !has_templates && file.cards.is_empty() && !has_texts {
            return Ok(());
        }
        let maker = FaceMaker::new(world, &file, diagnostics)?.in_language(self.words.code());
        // The built-in text shows the small set beside any other, and a user's text may show them all.
        let is_shown = |set: &SetName| has_templates && (*set == SetName::Small || has_texts);
        let sets = SetName::ALL.into_iter().filter(is_shown);
        let pictured = sets.flat_map(|set| self.of_set(set).sides()).collect();
        self.templated = self.draw_templates(&maker, asked, pictured)?.into();
        // The other sets were made without the templates, so they have to be made again.
        self.other_sets = Default::default();
        // Extras are shuffled in with the other cards, so they take their size.
        let size = self.card_size().unwrap_or(USUAL_CARD);
        let mut extras = OwnCards::draw(&maker, &self.title, Some(size), asked)?;
        self.own = Own {
            illustrations: Illustrations::of(&maker, &extras, &self.theme)?,
            checksum: extras.checksum(),
            extras: extras.sets.pop().unwrap_or_default(),
        };
        diagnostics.warn_all(maker.reader.warnings());
        Ok(())
    }
}
