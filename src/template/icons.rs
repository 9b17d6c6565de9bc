//! Finds the pictures that `:icons:` name.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::style::unescaped_id;
use crate::diagnostic::{Diagnostic, Result, nearest_names, quoted};
use crate::svg::{Reader, object_path};

/// The pictures that `:name:` stands for.
#[derive(Default)]
pub struct Icons {
    /// The folder or the drawing that they come from.
    origin: Option<PathBuf>,
    /// The path of each icon for [`Reader::art_or_object`], by its name in lower case.
    pub files: BTreeMap<String, PathBuf>,
}

impl Icons {
    pub fn in_folder(folder: PathBuf, files: impl IntoIterator<Item = PathBuf>) -> Self {
        let named = |file: PathBuf| Some((file.file_stem()?.to_string_lossy().to_lowercase(), file));
        Self { origin: Some(folder), files: files.into_iter().filter_map(named).collect() }
    }

    /// Each object of the drawing that has an id is an icon.
    pub fn in_drawing(reader: &Reader, drawing: PathBuf) -> Result<Self> {
        let mut ids = BTreeMap::<String, String>::new();
        for id in reader.object_ids(&drawing)? {
            let first = ids.entry(unescaped_id(&id).to_lowercase()).or_insert(id.clone());
            if *first != id {
                let message = format!("the ids {} and {} would name one icon", quoted(first), quoted(&id));
                return Err(Diagnostic::new(message).hint("rename one, since capitals do not count"));
            }
        }
        if ids.is_empty() {
            let hint = "give each icon an id: in Inkscape, choose Object > Object Properties";
            return Err(Diagnostic::new("no object in this drawing has an id").hint(hint));
        }
        let files = ids.into_iter().map(|(name, id)| (name, object_path(&drawing, &id))).collect();
        Ok(Self { origin: Some(drawing), files })
    }

    pub(super) fn origin(&self) -> Option<&Path> {
        self.origin.as_deref()
    }

    pub(super) fn file(&self, name: &str) -> Result<&Path> {
        if let Some(file) = self.files.get(&name.to_lowercase()) {
            return Ok(file);
        }
        let names = self.files.keys().map(String::as_str);
        match &self.origin {
            Some(drawing) if Reader::is_svg(drawing) => {
                let hint =
                    format!("{}. An icon goes by its id, not by its label", nearest_names(name, names));
                Err(Diagnostic::new(format!("unknown icon `{name}`")).hint(hint))
            }
            Some(_) => Err(Diagnostic::unknown("icon", name, names)),
            None => {
                let hint = format!(
                    "draw an object with the id `{name}`, and name its drawing under [[cards]]: icons = \"icons.svg\""
                );
                Err(Diagnostic::new(format!("there is no icon `{name}`")).hint(hint))
            }
        }
    }
}
