//! Draws the pictures, cards and icons that a user's booklet text asks for.

use std::path::Path;
use std::sync::Arc;

use percent_encoding::percent_decode_str;
use unicode_normalization::UnicodeNormalization;

use super::face_maker::has_extension;
use super::folder::{UNSUPPORTED_EXTENSIONS, is_picture};
use super::set::slug;
use super::{FaceMaker, Outliner, OwnCards, OwnSet};
use crate::booklet::{Icon, markdown};
use crate::design::Theme;
use crate::diagnostic::{Result, Source};
use crate::frame::Frame;
use crate::geometry::{Size, Transform};
use crate::press::job::FaceId;
use crate::world::comparable;

/// The most room that a page can give a picture.
const LARGEST: Size = Size::mm(180.0, 200.0);
/// The least room that a figure may be shrunk into.
const SMALLEST: Size = Size::mm(24.0, 34.0);
/// Icons are drawn as large as in a title, and scaled from there.
const ICON: Size = Size::mm(60.0, 10.0);
const MOST_SUGGESTED: usize = 20;

#[derive(Default)]
pub struct Illustrations {
    /// Each figure at its largest, by the name that the text gives it, in lower case.
    figures: Vec<(String, Arc<Frame>)>,
    /// Names of cards, for the message about a figure that is not known.
    suggestions: Vec<String>,
    /// The icons that the text mentions.
    pub icons: Vec<Icon>,
    /// The names of all the icons of the cards.
    pub icon_names: Vec<String>,
}

/// A card that the text can show.
struct NamedCard<'a> {
    /// Names are compared as slugs, so the text may say either `<Old Ferry>` or `old-ferry`.
    slug: String,
    set: &'a OwnSet,
    front: FaceId,
}

/// Draws the picture at `path` as large as fits `room`.
fn draw_picture(maker: &FaceMaker, path: &Path, room: Size) -> Result<Frame> {
    let art = maker.reader.art_or_object(path)?;
    let frame = maker.reader.frame(&art, art.size().scaled(art.size().scale_to_fit(room)))?;
    Ok(Outliner::default().outlined(&frame))
}

impl Illustrations {
    /// Draws all that the kit's booklet names.
    pub fn of(maker: &FaceMaker, own: &OwnCards, theme: &Theme) -> Result<Self> {
        let mut cards = Vec::new();
        for set in &own.sets {
            cards.extend(set.cards.iter().map(|card| NamedCard {
                slug: slug(&card.name),
                set,
                front: card.front,
            }));
        }
        let suggestions = cards.iter().take(MOST_SUGGESTED).map(|card| card.slug.clone()).collect();
        let icon_names = own.icons.iter().map(|(name, _)| name.clone()).collect();
        let mut illustrations = Self { suggestions, icon_names, ..Self::default() };
        for text in maker.kit.booklet() {
            illustrations.add_figures(maker, text, &cards, theme)?;
            illustrations.add_icons(maker, text, own)?;
        }
        Ok(illustrations)
    }

    /// Draws each image of `text` that names a picture file or a card. Other names are left to the booklet.
    fn add_figures(
        &mut self,
        maker: &FaceMaker,
        text: &Source,
        cards: &[NamedCard],
        theme: &Theme,
    ) -> Result<()> {
        let world = maker.reader.world;
        for (written, span) in markdown::images(&text.text) {
            let key = comparable(&written);
            let name = percent_decode_str(&written).decode_utf8_lossy();
            let path = world.beside(&text.path, &name);
            if self.find(&key).is_some() {
                continue;
            }
            let card = cards.iter().find(|card| card.slug == slug(&name));
            let names_card = card.is_some() && path.extension().is_none();
            let names_file =
                !names_card && (is_picture(world, &path) || has_extension(&path, &UNSUPPORTED_EXTENSIONS));
            let figure = if names_file {
                draw_picture(maker, &path, LARGEST)
                    .map_err(|error| text.locate(span, error.while_using(&path)))?
            } else if let Some(card) = card {
                card.set.cut_out(card.front, card.set.picture(card.front), theme)
            } else {
                continue;
            };
            self.figures.push((key, figure.shared()));
        }
        Ok(())
    }

    /// Draws each icon that `text` mentions, as `:coin:` or as `{coin}`.
    fn add_icons(&mut self, maker: &FaceMaker, text: &Source, own: &OwnCards) -> Result<()> {
        let lower = text.text.nfc().collect::<String>().to_lowercase();
        for (name, file) in &own.icons {
            let is_mentioned = lower.contains(&format!(":{name}:")) || lower.contains(&format!("{name}}}"));
            if is_mentioned && self.icons.iter().all(|icon| icon.name != *name) {
                let drawing = draw_picture(maker, file, ICON)?.shared();
                self.icons.push(Icon { name: name.clone(), drawing });
            }
        }
        Ok(())
    }

    pub fn names(&self) -> impl Iterator<Item = String> {
        let unused = self.suggestions.iter().filter(|name| self.find(name).is_none());
        self.figures.iter().map(|(name, _)| name).chain(unused).cloned()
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
