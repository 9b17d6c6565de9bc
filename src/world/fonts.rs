//! Finds the fonts that are installed on the computer.

use std::collections::BTreeSet;
use std::sync::{LazyLock, Mutex, PoisonError};

use resvg::usvg::fontdb::Database;

/// The installed fonts. They are searched for only when one is first needed, since that takes long.
pub struct SystemFonts {
    database: LazyLock<Database, Box<dyn FnOnce() -> Database + Send>>,
    /// The names of those that have set any text.
    used: Mutex<BTreeSet<String>>,
}

impl SystemFonts {
    pub fn found_by(search: impl FnOnce() -> Database + Send + 'static) -> Self {
        Self { database: LazyLock::new(Box::new(search)), used: Mutex::default() }
    }

    /// The fonts in the folders that `TRIKIT_FONT_PATH` lists if that is set, and otherwise the system's.
    pub(super) fn installed() -> Self {
        Self::found_by(|| {
            let mut database = Database::new();
            match std::env::var_os("TRIKIT_FONT_PATH") {
                Some(folders) => {
                    for folder in std::env::split_paths(&folders) {
                        database.load_fonts_dir(folder);
                    }
                }
                None => database.load_system_fonts(),
            }
            database
        })
    }

    pub fn database(&self) -> &Database {
        &self.database
    }

    pub fn note_use(&self, name: &str) {
        self.used.lock().unwrap_or_else(PoisonError::into_inner).insert(name.to_owned());
    }

    /// A sentence for the summary, if any has been used.
    pub fn note(&self) -> Option<String> {
        let names = Vec::from_iter(self.used.lock().unwrap_or_else(PoisonError::into_inner).clone());
        (!names.is_empty()).then(|| {
            format!(
                "Fonts from this computer: {}. To build the kit elsewhere, list them in `fonts`.",
                names.join(", ")
            )
        })
    }
}

impl std::fmt::Debug for SystemFonts {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("SystemFonts")
    }
}

/// A computer that has no fonts.
impl Default for SystemFonts {
    fn default() -> Self {
        Self::found_by(Database::new)
    }
}
