//! Picks the plural form of a phrase that counts something.

use std::collections::BTreeSet;

use intl_pluralrules::{PluralCategory, PluralRuleType, PluralRules};
use unic_langid::LanguageIdentifier;

use super::phrases::{Phrase, Phrases};

/// The names of the plural forms, as Unicode's CLDR has them.
const FORMS: [&str; 6] = ["zero", "one", "two", "few", "many", "other"];

/// Returns the form that goes with `count`. A language that CLDR does not know counts as English does.
pub fn form(language: &str, count: usize) -> &'static str {
    match category(language, count) {
        Some(PluralCategory::ZERO) => "zero",
        Some(PluralCategory::ONE) => "one",
        Some(PluralCategory::TWO) => "two",
        Some(PluralCategory::FEW) => "few",
        Some(PluralCategory::MANY) => "many",
        None if count == 1 => "one",
        Some(PluralCategory::OTHER) | None => "other",
    }
}

fn category(language: &str, count: usize) -> Option<PluralCategory> {
    let tag: LanguageIdentifier = language.parse().ok()?;
    let without_region = LanguageIdentifier::from_parts(tag.language, None, None, &[]);
    PluralRules::create(without_region, PluralRuleType::CARDINAL).ok()?.select(count).ok()
}

/// Returns the forms that a translation should give. `many` is not among them, as `other` can stand in for
/// it.
pub fn needed_forms(language: &str) -> BTreeSet<&'static str> {
    (1..=120).map(|count| form(language, count)).filter(|form| *form != "many").chain(["other"]).collect()
}

/// Returns `cards` for the key `cards.few`, if English has plural forms of `cards`.
pub fn without_form<'a>(key: &'a str, english: &Phrases) -> Option<&'a str> {
    let (base, form) = key.rsplit_once('.')?;
    let has = |form: &str| english.contains_key(&format!("{base}.{form}"));
    (FORMS.contains(&form) && has("one") && has("other")).then_some(base)
}

/// Returns the English phrase that `key` translates. Every plural form translates English's `other`.
pub fn english_original<'a>(key: &str, english: &'a Phrases) -> Option<&'a Phrase> {
    match without_form(key, english) {
        Some(base) => english.get(&format!("{base}.other")),
        None => english.get(key),
    }
}
