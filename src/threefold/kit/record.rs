//! Describes a kit for the manifest, so that a later build can tell whether its files are of the same kit.

use serde::Serialize;

use super::assets::Assets;
use super::deck::letters;
use super::{Contour, Deck, Field, Kit, Silhouette, SuitStyle};
use crate::frame::{Color, Rgb};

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
        let cmyk = if color.has_derived_inks() { stand_in_for_inks(color.rgb) } else { color.cmyk.0 };
        Self { rgb: color.rgb.to_string(), cmyk }
    }
}

/// What is recorded of a colour that was given no inks. The record's checksum is stored, so this may never change.
fn stand_in_for_inks(rgb: Rgb) -> [u8; 4] {
    let levels = rgb.0.map(|byte| f32::from(byte) / 255.0);
    let max = levels[0].max(levels[1]).max(levels[2]);
    let [c, m, y] = levels.map(|level| if max > 0.0 { (max - level) / max.sqrt() } else { 0.0 });
    [c, m, y, 1.0 - max].map(|share| (share * 100.0).round() as u8)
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
