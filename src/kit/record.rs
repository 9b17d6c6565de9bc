//! A kit as the manifest records it: enough to redraw its cards and field without the kit file.

use serde::{Deserialize, Serialize};

use super::assets::Assets;
use super::deck::letters;
use super::read::parse_rgb;
use super::{Contour, Deck, Field, Kit, MAX_DECKS, MAX_VALUES, Silhouette, Style, Suit, SuitStyle};
use crate::diagnostic::{Diagnostic, Result};
use crate::frame::{Cmyk, Color};

/// Pieces were made from the same kit if their records are equal.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    title: Option<String>,
    /// Each group as one letter for each value.
    decks: Vec<[String; 3]>,
    field: Field,
    suits: [SuitRecord; 3],
    ground: ColorRecord,
    contours: Vec<Contour>,
    pub assets: Assets,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct SuitRecord {
    name: Option<String>,
    color: ColorRecord,
    silhouette: Silhouette,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
struct ColorRecord {
    rgb: String,
    cmyk: [u8; 4],
}

fn impossible(part: &str) -> Diagnostic {
    Diagnostic::new(format!("the recorded kit has impossible {part}")).hint("build the kit again")
}

impl ColorRecord {
    fn new(color: Color) -> Self {
        Self { rgb: color.rgb.to_string(), cmyk: color.cmyk.0 }
    }

    fn to_color(&self) -> Result<Color> {
        let rgb = parse_rgb(&self.rgb).filter(|_| self.cmyk.iter().all(|ink| *ink <= 100));
        Ok(Color { rgb: rgb.ok_or_else(|| impossible("colours"))?, cmyk: Cmyk(self.cmyk) })
    }
}

impl Kit {
    pub fn record(&self) -> Record {
        let suit = |suit: &SuitStyle| SuitRecord {
            name: suit.name.clone(),
            color: ColorRecord::new(suit.color),
            silhouette: suit.silhouette,
        };
        Record {
            title: self.style.title.clone(),
            decks: self
                .decks
                .iter()
                .map(|deck| deck.groups().each_ref().map(|group| letters(group)))
                .collect(),
            field: self.field.clone(),
            suits: self.style.suits.each_ref().map(suit),
            ground: ColorRecord::new(self.style.ground),
            contours: self.style.contours.clone(),
            assets: self.assets.clone(),
        }
    }
}

impl Record {
    /// The kit, without the user's own font, pictures and Markdown.
    pub fn to_kit(&self) -> Result<Kit> {
        let decks = self.sound_decks().ok_or_else(|| impossible("tables"))?;
        self.field.validate().map_err(|_| impossible("field sizes"))?;
        if self.contours.is_empty() {
            return Err(impossible("contours"));
        }
        let mut style = Style {
            title: self.title.clone(),
            ground: self.ground.to_color()?,
            contours: self.contours.clone(),
            ..Style::default()
        };
        for (suit, recorded) in style.suits.iter_mut().zip(&self.suits) {
            let (name, silhouette) = (recorded.name.clone(), recorded.silhouette);
            *suit = SuitStyle { name, color: recorded.color.to_color()?, silhouette, art: None };
        }
        Ok(Kit { decks, field: self.field.clone(), style, assets: self.assets.clone() })
    }

    fn sound_decks(&self) -> Option<Vec<Deck>> {
        let suit = |letter| Suit::ALL.into_iter().find(|suit| suit.letter() == letter);
        let group = |letters: &str| letters.chars().map(suit).collect::<Option<Vec<Suit>>>();
        let deck = |[first, second, third]: &[String; 3]| {
            Deck::new([group(first)?, group(second)?, group(third)?])
                .filter(|deck| deck.values() == self.field.values)
        };
        let is_within_limits = (1..=MAX_DECKS).contains(&self.decks.len()) && self.field.values <= MAX_VALUES;
        is_within_limits.then(|| self.decks.iter().map(deck).collect())?
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_record_gives_its_kit_back() {
        for name in ["small", "large", "nine"] {
            let kit = crate::kit::load(name.as_ref(), false).unwrap().kit;
            let record: Record = serde_json::from_value(json!(kit.record())).unwrap();
            let again = record.to_kit().unwrap();
            assert!(again.cards().eq(kit.cards()));
            assert_eq!(again.record(), kit.record());
        }
    }

    #[test]
    fn an_edited_record_is_refused() {
        for (pointer, edit) in [
            ("/decks", json!([])),
            ("/decks/0/0", json!("YRGYR")),
            ("/decks/0/1", json!("YRGYRG")),
            ("/decks/1", json!(["YRG", "GYR", "RGY"])),
            ("/field/values", json!(0)),
            ("/field/columns", json!(u64::MAX)),
            ("/field/contrast/end", json!(10)),
            ("/contours", json!([])),
            ("/ground/rgb", json!("#ЖЖЖ")),
            ("/suits/0/color/cmyk/0", json!(200)),
        ] {
            let mut record = json!(Kit::small(Style::default()).record());
            *record.pointer_mut(pointer).unwrap() = edit;
            assert!(serde_json::from_value::<Record>(record).unwrap().to_kit().is_err(), "{pointer}");
        }
    }
}
