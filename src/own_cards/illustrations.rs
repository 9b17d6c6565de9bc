//! The pictures, cards and icons that a user's booklet shows.

use std::path::Path;
use std::sync::Arc;

use percent_encoding::percent_decode_str;
use unicode_normalization::UnicodeNormalization;

use super::face_maker::has_extension;
use super::folder::{UNREAD, is_picture};
use super::set::slug;
use super::{FaceMaker, Outliner, OwnCards, cut_out};
use crate::booklet::{Symbol, markdown};
use crate::design::Theme;
use crate::diagnostic::Result;
use crate::frame::Frame;
use crate::geometry::{Mm, Size, Transform};

/// As large as a page can show a picture, and as small as it may.
const LARGEST: Size = Size::mm(180.0, 200.0);
const SMALLEST: Size = Size::mm(24.0, 34.0);
const MOST_SUGGESTED: usize = 20;

#[derive(Default)]
pub struct Illustrations {
    /// By what the text calls them, in lower case. None is shown larger than it is here.
    figures: Vec<(String, Arc<Frame>)>,
    /// Names of cards, for the message about a figure that is not known.
    suggestions: Vec<String>,
    icons: Vec<(String, Arc<Frame>)>,
}

impl Illustrations {
    /// Draws all that the kit's booklet names.
    pub fn of(maker: &FaceMaker, own: &OwnCards, theme: &Theme) -> Result<Self> {
        // A card may be named as `<Old Ferry>` or as `old-ferry`.
        let cards: Vec<_> =
            own.sets.iter().flat_map(|set| set.cards.iter().map(move |card| (set, card))).collect();
        let names: Vec<String> = cards.iter().map(|(_, card)| slug(&card.name)).collect();
        let mut found =
            Self { suggestions: names.iter().take(MOST_SUGGESTED).cloned().collect(), ..Self::default() };
        let drawn = |path: &Path, room: Size| {
            let art = maker.reader.art(path)?;
            let frame = maker.reader.frame(&art, art.size().scaled(art.size().scale_to_fit(room)))?;
            Result::<_>::Ok(Outliner::default().outlined(&frame))
        };
        for text in maker.kit.booklet() {
            for (written, span) in markdown::images(&text.text) {
                let key: String = written.to_lowercase().nfc().collect();
                let name = percent_decode_str(&written).decode_utf8_lossy();
                let world = maker.reader.world;
                let card = names.iter().position(|known| *known == slug(&name));
                let path = world.beside(&text.path, &name);
                let names_card = card.is_some() && path.extension().is_none();
                let figure = match card {
                    _ if found.figures.iter().any(|(known, _)| *known == key) => continue,
                    _ if !names_card && (is_picture(world, &path) || has_extension(&path, &UNREAD)) => {
                        drawn(&path, LARGEST).map_err(|fault| text.locate(span, fault.while_using(&path)))?
                    }
                    Some(place) => {
                        let (set, card) = cards[place];
                        cut_out(set.picture(card.front), theme)
                    }
                    None => continue,
                };
                found.figures.push((key, figure.shared()));
            }
            let lower = text.text.to_lowercase();
            for (name, file) in own.icons.iter().filter(|(name, _)| lower.contains(&format!("{name}}}"))) {
                let mut icon = Frame::new(Size::square(Mm(10.0)));
                icon.place_within(drawn(file, icon.size)?, icon.rect(), crate::geometry::Turn::None);
                found.icons.push((name.clone(), icon.shared()));
            }
        }
        Ok(found)
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        let unused = self.suggestions.iter().filter(|name| self.find(name).is_none());
        self.figures.iter().map(|(name, _)| name).chain(unused).cloned()
    }

    pub fn symbols(&self) -> impl Iterator<Item = Symbol> {
        self.icons.iter().map(|(name, icon)| Symbol {
            names: vec![name.clone()],
            reading: name.clone(),
            drawing: icon.clone(),
        })
    }

    fn find(&self, name: &str) -> Option<&Arc<Frame>> {
        self.figures.iter().find(|(known, _)| known == name).map(|(_, figure)| figure)
    }

    pub fn draw(&self, name: &str, room: Size) -> Option<Frame> {
        let figure = self.find(name)?;
        let scale = figure.size.scale_to_fit(room).min(1.0);
        let mut frame = Frame::new(figure.size.scaled(scale));
        frame.group(figure.clone(), Transform::scale(scale), None);
        Some(frame)
    }

    pub fn smallest(&self, name: &str) -> Option<Size> {
        self.draw(name, SMALLEST).map(|frame| frame.size)
    }
}
