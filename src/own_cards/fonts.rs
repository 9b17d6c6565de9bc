//! Opens the fonts that a kit file lists under `fonts`.

use std::path::PathBuf;

use super::KitFile;
use super::face_maker::has_extension;
use crate::diagnostic::{Diagnostic, Result};
use crate::frame::Font;
use crate::world::World;

const MOST_FILES: usize = 100;

/// Each entry is a font file, or a folder of them.
pub fn listed_fonts(world: &dyn World, kit: &KitFile) -> Result<Vec<Font>> {
    let mut fonts = Vec::new();
    let mut count = 0;
    for named in &kit.fonts {
        let path = kit.path(world, &named.text);
        let locate = |error| kit.source.locate(named.span.clone(), error);
        let is_font = |file: &PathBuf| has_extension(file, &["ttf", "otf", "ttc", "otc"]);
        let in_folder = world.list(&path).map(|all| all.into_iter().filter(is_font).collect());
        let files: Vec<PathBuf> = in_folder.unwrap_or_else(|| vec![path]);
        count += files.len();
        if files.is_empty() || count > MOST_FILES {
            let message = format!(
                "`fonts` needs from 1 to {MOST_FILES} font files, and this folder has {}",
                files.len()
            );
            return Err(locate(
                Diagnostic::new(message).hint("name the .ttf or .otf files that the cards use"),
            ));
        }
        for file in files {
            fonts.extend(Font::load(world, &file).map_err(|error| locate(error.while_using(&file)))?);
        }
    }
    Ok(fonts)
}
