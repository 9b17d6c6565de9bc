//! Describes a kit for the manifest, so that a later build can tell whether its files are of the same kit.

use serde::Serialize;

use super::assets::Assets;
use super::deck::letters;
use super::{Contour, Deck, Field, Kit, Silhouette, SuitStyle};
use crate::frame::Color;

/// Pieces were made from the same kit if their records are equal.
#[derive(Debug, Clone, Serialize)]
pub struct Record {
    title: Option<String>,
    /// Each group as one letter for each value.
    decks: Vec<[String; 3]>,
    field: Field,
    suits: [SuitRecord; 3],
    ground: ColorRecord,
    contours: Vec<Contour>,
    assets: Assets,
    /// The checksum of the faces from templates and of the extra cards.
    #[serde(skip_serializing_if = "Option::is_none")]
    faces: Option<String>,
}

#[derive(Debug, Clone, Serialize)]
struct SuitRecord {
    name: Option<String>,
    color: ColorRecord,
    silhouette: Silhouette,
}

#[derive(Debug, Clone, Serialize)]
struct ColorRecord {
    rgb: String,
    cmyk: [u8; 4],
}

impl ColorRecord {
    fn new(color: Color) -> Self {
        Self { rgb: color.rgb.to_string(), cmyk: color.cmyk.0 }
    }
}

impl Kit {
    pub fn record(&self, faces: Option<String>) -> Record {
        let suit = |suit: &SuitStyle| SuitRecord {
            name: suit.name.clone(),
            color: ColorRecord::new(suit.color),
            silhouette: suit.silhouette,
        };
        let groups = |deck: &Deck| deck.groups().each_ref().map(|group| letters(group));
        Record {
            title: self.style.file.title.clone(),
            decks: self.decks.iter().map(groups).collect(),
            field: self.field.clone(),
            suits: self.style.suits.each_ref().map(suit),
            ground: ColorRecord::new(self.style.ground),
            contours: self.style.contours.clone(),
            assets: self.assets.clone(),
            faces,
        }
    }
}
