//! What a kit file adds to the threefold cards: templates, extra cards, and pictures for its booklet.

use super::Artwork;
use crate::diagnostic::{Diagnostic, Source};
use crate::geometry::{Mm, Size};
use crate::own_cards::{Illustrations, OwnCards, Workshop};
use crate::threefold::games::SetName;
use crate::threefold::kit::Look;
use crate::world::World;

#[derive(Default)]
pub struct Own {
    pub extras: OwnCards,
    pub illustrations: Illustrations,
}

impl Artwork {
    /// The size that the cards are designed for, if the kit cares.
    pub fn card_size(&self) -> Option<Size> {
        self.kit.style.card_size.or(self.templated.size)
    }

    /// `asked` is the size on the command line. Returns warnings.
    pub fn draw_own(
        &mut self,
        world: &dyn World,
        asked: Option<Size>,
    ) -> Result<Vec<Diagnostic>, Vec<Diagnostic>> {
        let style = self.kit.style.clone();
        let texts = || style.booklet.iter().chain(&style.chapters);
        let has_templates = style.look == Look::Plain || style.templates.sides.iter().any(Option::is_some);
        if !has_templates && !style.declared.has_cards() && texts().next().is_none() {
            return Ok(Vec::new());
        }
        let kit_file =
            style.kit_file.clone().unwrap_or(Source { path: Default::default(), text: String::new() });
        let workshop = Workshop::new(world, &kit_file, &style.declared.fonts).map_err(|fault| vec![fault])?;
        let workshop = workshop.in_language(self.words.code());
        // The built-in text shows the small set beside any other, and a user's text may show them all.
        let sets = SetName::ALL
            .into_iter()
            .filter(|set| has_templates && (*set == SetName::Small || texts().next().is_some()));
        let pictured = sets.flat_map(|set| self.of_set(set).sides()).collect();
        self.templated = self.draw_templates(&workshop, asked, pictured)?.into();
        self.other_sets = Default::default();
        let size = self.card_size().unwrap_or(Size::square(Mm(45.0)));
        let extras = OwnCards::draw(&workshop, &style.declared, &self.title, Some(size), asked)?;
        let illustrations =
            Illustrations::of(texts(), &workshop, &extras, &self.theme).map_err(|fault| vec![fault])?;
        self.own = Own { extras, illustrations };
        Ok(workshop.reader.warnings())
    }
}
