//! The files that a kit file names: its pictures, font and Markdown.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::diagnostic::{Diagnostic, Result};
use crate::frame::{Font, Image};
use crate::text::{Source, read_bytes, read_text};

const MAX_FONT_BYTES: u64 = 50 << 20;
/// Room for the largest picture that may be decoded, stored without compression.
const MAX_PICTURE_BYTES: u64 = 1 << 30;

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
pub struct Folder {
    path: PathBuf,
    /// A picture that is named twice is decoded, and embedded, once.
    pictures: Vec<(Arc<Image>, Asset)>,
}

impl Folder {
    pub fn of(kit_file: &Path) -> Self {
        Self { path: kit_file.parent().unwrap_or(kit_file).to_owned(), pictures: Vec::new() }
    }

    /// A kit file that was written on Windows may part its folders with `\`.
    pub fn resolve(&self, written: &str) -> PathBuf {
        let path = self.path.join(written);
        if path.exists() { path } else { self.path.join(written.replace('\\', "/")) }
    }

    pub fn picture(&mut self, written: &str) -> Result<(Arc<Image>, Asset)> {
        if let Some(known) = self.pictures.iter().find(|(_, asset)| asset.path == written) {
            return Ok(known.clone());
        }
        let path = self.resolve(written);
        // The picture's own limits are tested first, before all of a huge file is read.
        let image = if path.is_file() { Some(Image::load(&path)?) } else { None };
        let asset = Asset::new(written, &read_bytes(&path, MAX_PICTURE_BYTES)?);
        let image = image.map_or_else(|| Image::load(&path), Ok)?;
        self.pictures.push((Arc::new(image), asset));
        Ok(self.pictures[self.pictures.len() - 1].clone())
    }

    pub fn font(&self, written: &str) -> Result<(Font, Asset)> {
        let bytes = read_bytes(&self.resolve(written), MAX_FONT_BYTES)?;
        let asset = Asset::new(written, &bytes);
        let font = Font::parse(bytes).ok_or_else(|| {
            Diagnostic::new("this is not a TrueType or OpenType font with outlines")
                .hint("use a .ttf or .otf file")
        })?;
        Ok((font, asset))
    }

    pub fn markdown(&self, written: &str) -> Result<Source> {
        read_text(&self.resolve(written))
    }
}
