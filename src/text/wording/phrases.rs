//! One TOML file of phrases, and the plural forms among them.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use toml::de::{DeTable, DeValue};
use unic_langid::LanguageIdentifier;

use crate::diagnostic::Result;
use crate::diagnostic::Source;

/// The names of the plural forms, as Unicode's CLDR has them.
pub const FORMS: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

/// By key. Nested tables give dotted keys.
pub type Phrases = BTreeMap<String, Phrase>;

#[derive(Clone)]
pub struct Phrase {
    pub text: String,
    /// The bytes of its key in its file.
    pub at: Range<usize>,
}

impl Phrase {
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
                drop(phrases.insert(key, Phrase { text: text.to_string(), at: name.span() }))
            }
            _ => {
                let error = source.error(value.span(), format!("`{key}` must be text"));
                return Err(error.hint("put it between straight quotes: \"…\""));
            }
        }
    }
    Ok(())
}

/// `cards` for `cards.few`, if `reference` counts cards.
pub fn counted<'a>(key: &'a str, reference: &Phrases) -> Option<&'a str> {
    let (base, form) = key.rsplit_once('.')?;
    let has = |form: &str| reference.contains_key(&format!("{base}.{form}"));
    (FORMS.contains(&form) && has("one") && has("other")).then_some(base)
}

/// The plural form that goes with `count`. A language that CLDR does not know counts as English does.
pub fn form(language: &str, count: usize) -> &'static str {
    let rules = |tag: LanguageIdentifier| PluralRules::create(tag, PluralRuleType::CARDINAL).ok();
    let bare = |tag: LanguageIdentifier| LanguageIdentifier::from_parts(tag.language, None, None, &[]);
    match language.parse().ok().map(bare).and_then(rules).and_then(|rules| rules.select(count).ok()) {
        Some(PluralCategory::ZERO) => "zero",
        Some(PluralCategory::ONE) => "one",
        Some(PluralCategory::TWO) => "two",
        Some(PluralCategory::FEW) => "few",
        Some(PluralCategory::MANY) => "many",
        None if count == 1 => "one",
        Some(PluralCategory::OTHER) | None => "other",
    }
}

/// The forms that a language cannot do without. `other` stands in for `many`.
pub fn needed_forms(language: &str) -> BTreeSet<&'static str> {
    (1..=120).map(|count| form(language, count)).filter(|form| *form != "many").chain(["other"]).collect()
}
