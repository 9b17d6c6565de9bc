//! The files that a kit file names: its pictures, font and Markdown.

use std::path::PathBuf;
use std::sync::Arc;

use kurbo::Shape as _;
use serde::{Deserialize, Serialize};

use super::Decor;
use crate::diagnostic::Source;
use crate::diagnostic::{Diagnostic, Result};
use crate::frame::{Font, Image};
use crate::geometry::{Mm, Path, Rect, Transform};
use crate::own_cards::{Named, Workshop};
use crate::svg::{Art, silhouette};
use crate::world::World;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Asset {
    /// As the kit file has it.
    pub path: String,
    /// Changes with the file's contents.
    pub fingerprint: String,
}

/// The user's own font and pictures that a kit is drawn with.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Assets {
    pub font: Option<Asset>,
    pub back: Option<Asset>,
    pub field: Option<Asset>,
    pub suits: [Option<Asset>; 3],
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub silhouettes: Vec<Asset>,
}

impl Asset {
    fn new(path: &str, bytes: &[u8]) -> Self {
        let mut checksum = flate2::Crc::new();
        checksum.update(bytes);
        Self { path: path.to_owned(), fingerprint: format!("{:08x}-{}", checksum.sum(), bytes.len()) }
    }
}

/// The folder of a kit file.
pub struct Folder<'a> {
    world: &'a dyn World,
    kit_file: &'a Source,
    fonts: &'a [Named],
    /// Made when art is first asked for. A picture that is named twice is decoded, and embedded, once.
    workshop: Option<Workshop<'a>>,
}

impl<'a> Folder<'a> {
    pub fn of(world: &'a dyn World, kit_file: &'a Source, fonts: &'a [Named]) -> Self {
        Self { world, kit_file, fonts, workshop: None }
    }

    fn resolve(&self, written: &str) -> PathBuf {
        self.world.beside(&self.kit_file.path, written)
    }

    /// A drawing's filters are painted for a print whose longer side is `longest`.
    pub fn decor(&mut self, written: &str, longest: Mm) -> Result<(Decor, Asset)> {
        let path = self.resolve(written);
        let reader = match &mut self.workshop {
            Some(workshop) => &workshop.reader,
            none => &none.insert(Workshop::new(self.world, self.kit_file, self.fonts)?).reader,
        };
        let decor = match reader.art(&path)? {
            Art::Picture(image) => Decor::Picture(image),
            art => Decor::Drawing(reader.frame(&art, art.size().scaled(longest / art.size().longer()))?),
        };
        Ok((decor, Asset::new(written, &self.world.bytes(&path, Image::MAX_FILE_BYTES)?)))
    }

    /// It reaches 1 from the origin.
    pub fn silhouette(&mut self, written: &str) -> Result<(Arc<Path>, Asset)> {
        let (decor, asset) = self.decor(written, Mm(100.0))?;
        let outline = if let Decor::Drawing(drawing) = decor { silhouette(&drawing) } else { Path::new() };
        let bounds =
            Some(Rect::from(outline.bounding_box())).filter(|bounds| bounds.size().shorter() > Mm::ZERO);
        let bounds = bounds.ok_or_else(|| {
            Diagnostic::new("this drawing has no shape").hint("draw the suit as a filled path")
        })?;
        let placing =
            Transform::scale(1.94 / bounds.size().longer().0) * bounds.centre().translation().inverse();
        Ok(((placing * outline).into(), asset))
    }

    pub fn font(&self, written: &str) -> Result<(Vec<Font>, Asset)> {
        let fonts = Font::load(self.world, &self.resolve(written))?;
        let asset = Asset::new(written, fonts[0].data());
        Ok((fonts, asset))
    }

    pub fn markdown(&self, written: &str) -> Result<Source> {
        self.world.text(&self.resolve(written))
    }

    pub fn warnings(&self) -> Vec<Diagnostic> {
        self.workshop.iter().flat_map(|workshop| workshop.reader.warnings()).collect()
    }
}
