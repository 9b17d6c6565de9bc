//! Reads one TOML file of phrases.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use toml::de::{DeTable, DeValue};

use crate::diagnostic::{Result, Source};

/// The phrases of one file, by key. A phrase in a nested table has a dotted key, such as `cards.one`.
pub type Phrases = BTreeMap<String, Phrase>;

#[derive(Clone)]
pub struct Phrase {
    pub text: String,
    /// The bytes of its key in its file.
    pub at: Range<usize>,
}

impl Phrase {
    /// Returns the names that stand in braces.
    pub fn placeholders(&self) -> BTreeSet<&str> {
        self.text.split('{').skip(1).filter_map(|piece| Some(piece.split_once('}')?.0)).collect()
    }
}

pub fn read(source: &Source) -> Result<Phrases> {
    let table = crate::toml_file::parse(source)?;
    let mut phrases = Phrases::new();
    collect(source, &table, "", &mut phrases)?;
    Ok(phrases)
}

fn collect(source: &Source, table: &DeTable, prefix: &str, phrases: &mut Phrases) -> Result<()> {
    for (name, value) in table {
        let key = format!("{prefix}{}", name.get_ref());
        match value.get_ref() {
            DeValue::Table(inner) => collect(source, inner, &format!("{key}."), phrases)?,
            DeValue::String(text) => {
                phrases.insert(key, Phrase { text: text.to_string(), at: name.span() });
            }
            _ => {
                let error = source.error(value.span(), format!("`{key}` must be text"));
                return Err(error.hint("put it between straight quotes: \"…\""));
            }
        }
    }
    Ok(())
}
