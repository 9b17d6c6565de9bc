//! The files that a kit file names: its pictures, font and Markdown.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::diagnostic::Source;
use crate::diagnostic::{Diagnostic, Result};
use crate::frame::{Font, Image};
use crate::world::{MEGABYTE, World};

const MAX_FONT_BYTES: u64 = 50 * MEGABYTE;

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
    world: &'a World,
    path: PathBuf,
    /// A picture that is named twice is decoded, and embedded, once.
    pictures: Vec<(Arc<Image>, Asset)>,
}

impl<'a> Folder<'a> {
    pub fn of(world: &'a World, kit_file: &Path) -> Self {
        Self { world, path: kit_file.parent().unwrap_or(kit_file).to_owned(), pictures: Vec::new() }
    }

    /// A kit file that was written on Windows may part its folders with `\`.
    fn resolve(&self, written: &str) -> PathBuf {
        let path = self.path.join(written);
        if self.world.exists(&path) { path } else { self.path.join(written.replace('\\', "/")) }
    }

    pub fn picture(&mut self, written: &str) -> Result<(Arc<Image>, Asset)> {
        if let Some(known) = self.pictures.iter().find(|(_, asset)| asset.path == written) {
            return Ok(known.clone());
        }
        let path = self.resolve(written);
        let image = Image::load(self.world, &path)?;
        let asset = Asset::new(written, &self.world.bytes(&path, Image::MAX_FILE_BYTES)?);
        self.pictures.push((Arc::new(image), asset));
        Ok(self.pictures[self.pictures.len() - 1].clone())
    }

    pub fn font(&self, written: &str) -> Result<(Font, Asset)> {
        let bytes = self.world.bytes(&self.resolve(written), MAX_FONT_BYTES)?;
        let asset = Asset::new(written, &bytes);
        let font = Font::parse(bytes.to_vec()).ok_or_else(|| {
            Diagnostic::new("this is not a TrueType or OpenType font with outlines")
                .hint("use a .ttf or .otf file")
        })?;
        Ok((font, asset))
    }

    pub fn markdown(&self, written: &str) -> Result<Source> {
        self.world.text(&self.resolve(written))
    }
}
