//! Opens the pictures that a threefold kit file names, and records each file's checksum for the manifest.

use std::sync::Arc;

use kurbo::Shape as _;
use serde::{Deserialize, Serialize};

use super::Decor;
use crate::checksum::crc32;
use crate::diagnostic::{Diagnostic, Diagnostics, Result, shareable};
use crate::frame::Image;
use crate::geometry::{Mm, Path, Rect, Transform};
use crate::own_cards::{FaceMaker, KitFile};
use crate::svg::{Art, silhouette};
use crate::world::World;

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Asset {
    /// The path as it is written in the kit file.
    pub path: String,
    #[serde(rename = "fingerprint")]
    pub checksum: String,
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
    pub fn new(path: &str, bytes: &[u8]) -> Self {
        let path = if std::path::Path::new(path).has_root() {
            shareable(std::path::Path::new(path)).to_string_lossy()
        } else {
            path.into()
        };
        Self { path: path.into(), checksum: format!("{:08x}-{}", crc32([bytes]), bytes.len()) }
    }
}

/// Opens the pictures that a kit file names.
pub struct Pictures<'a> {
    world: &'a dyn World,
    kit: &'a KitFile,
    diagnostics: &'a Diagnostics,
    /// Made when the first picture is opened, and kept so that a picture named twice is decoded once.
    maker: Option<FaceMaker<'a>>,
}

impl<'a> Pictures<'a> {
    pub fn new(world: &'a dyn World, kit: &'a KitFile, diagnostics: &'a Diagnostics) -> Self {
        Self { world, kit, diagnostics, maker: None }
    }

    /// Opens a picture or a drawing. A drawing's filters are painted for a print whose longer side is
    /// `longest`.
    pub fn decor(&mut self, written: &str, longest: Mm) -> Result<(Decor, Asset)> {
        let path = self.kit.path(self.world, written);
        let reader = match &mut self.maker {
            Some(maker) => &maker.reader,
            none => &none.insert(FaceMaker::new(self.world, self.kit, self.diagnostics)?).reader,
        };
        let decor = match reader.art(&path)? {
            Art::Picture(image) => Decor::Picture(image),
            art => Decor::Drawing(reader.frame(&art, art.size().scaled(longest / art.size().longer()))?),
        };
        self.diagnostics.warn_all(reader.warnings());
        Ok((
            decor,
            Asset::new(written, &self.world.bytes(&crate::pdf::split_page(&path).0, Image::MAX_FILE_BYTES)?),
        ))
    }

    /// Opens a drawing as a suit's outline, centred on the origin and scaled to lie within 1 of it.
    pub fn silhouette(&mut self, written: &str) -> Result<(Arc<Path>, Asset)> {
        let (decor, asset) = self.decor(written, Mm(100.0))?;
        let outline = if let Decor::Drawing(drawing) = decor { silhouette(&drawing) } else { Path::new() };
        let bounds = Rect::from(outline.bounding_box());
        let has_area = bounds.size().shorter() > Mm::ZERO;
        if !has_area {
            return Err(Diagnostic::new("this drawing has no shape").hint("draw the suit as a filled path"));
        }
        let placing =
            Transform::scale(1.94 / bounds.size().longer().0) * bounds.centre().translation().inverse();
        Ok(((placing * outline).into(), asset))
    }
}
