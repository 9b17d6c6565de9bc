//! Opens the system's fonts, and finds one that has a character.

use std::sync::Arc;

use resvg::usvg::fontdb::{Database, FaceInfo, ID, Stretch, Style};
use skrifa::{FontRef, MetadataProvider};

use crate::frame::Font;
use crate::hash::Cache;
use crate::world::SystemFonts;

#[derive(Default)]
pub struct SystemLibrary {
    pub(super) fonts: Arc<SystemFonts>,
    opened: Cache<ID, Option<Font>>,
    /// The characters of each font that has been searched, in order.
    characters: Cache<ID, Arc<[u32]>>,
    /// The order in which the fonts are searched for text of each weight.
    rankings: Cache<u16, Arc<[ID]>>,
}

impl SystemLibrary {
    pub fn new(fonts: Arc<SystemFonts>) -> Self {
        Self { fonts, ..Self::default() }
    }

    pub fn database(&self) -> &Database {
        self.fonts.database()
    }

    /// Returns `None` for a font that cannot be read.
    pub fn open(&self, id: ID) -> Option<Font> {
        self.opened.get_or_wait(id, || {
            let name = &self.database().face(id)?.post_script_name;
            self.database().with_face_data(id, |data, index| Font::of_system(data.to_vec(), index, name))?
        })
    }

    /// The font that should set `character` in text of this weight and language.
    pub(super) fn having(&self, character: char, weight: f32, language: &str) -> Option<Font> {
        let weight = weight as u16;
        let ranking = self.rankings.get_or_wait(weight, || {
            // These two have a placeholder for every character.
            let is_real = |face: &&FaceInfo| {
                !["LastResort", "AdobeBlank"].iter().any(|name| face.post_script_name.contains(name))
            };
            let mut faces: Vec<_> = self.database().faces().filter(is_real).collect();
            faces.sort_by_cached_key(|face| (rank(face, weight, language), &face.post_script_name));
            faces.iter().map(|face| face.id).collect()
        });
        let candidates =
            ranking.iter().filter(|id| self.characters(**id).binary_search(&character.into()).is_ok());
        candidates
            .filter_map(|id| self.open(*id))
            .find(|font| font.shows(character) && !font.is_coloured(character))
    }

    fn characters(&self, id: ID) -> Arc<[u32]> {
        self.characters.get_or_wait(id, || {
            let read = |data: &[u8], index| {
                let charmap = FontRef::from_index(data, index).ok()?.charmap();
                Some(Vec::from_iter(charmap.mappings().map(|(character, _)| character)))
            };
            let mut characters = self.database().with_face_data(id, read).flatten().unwrap_or_default();
            characters.sort_unstable();
            characters.into()
        })
    }
}

/// A key that sorts plain sans-serif fonts of the right weight first, since those go best with Jost.
fn rank(face: &FaceInfo, weight: u16, language: &str) -> impl Ord + use<> {
    let words = Vec::from_iter(face.families.iter().take(1).flat_map(|(family, _)| family.split(' ')));
    // Chinese and Japanese share characters, but not their forms. A family's name says which it has.
    let region = match language.to_ascii_lowercase().split('-').collect::<Vec<_>>()[..] {
        ["ja", ..] => "JP",
        ["ko", ..] => "KR",
        ["zh", "tw" | "hk" | "hant", ..] => "TC",
        _ => "SC",
    };
    let is_foreign =
        words.iter().any(|word| *word != region && ["JP", "KR", "SC", "TC", "HK"].contains(word));
    let is_unusual = face.style != Style::Normal || face.stretch != Stretch::Normal || face.monospaced;
    (is_unusual, is_foreign, !words.contains(&"Sans"), face.weight.0.abs_diff(weight), words.len())
}
