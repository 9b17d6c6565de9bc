//! Compares a file of translated phrases with the English one, and warns of the differences that matter.

use std::collections::BTreeSet;

use super::phrases::{Phrase, Phrases};
use super::plurals::{english_original, needed_forms, without_form};
use crate::diagnostic::{Diagnostic, Source, nearest};

/// Warns of unknown keys and wrong placeholders in the order of the file, and then of missing keys. It
/// removes the faulty phrases, so that English stands in for them.
pub fn review(
    source: &Source,
    translated: &mut Phrases,
    english: &Phrases,
    language: &str,
) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    let mut faulty = Vec::new();
    let mut in_file_order: Vec<_> = translated.iter().collect();
    in_file_order.sort_by_key(|(_, phrase)| phrase.at.start);
    for (key, phrase) in in_file_order {
        if let Some(warning) = review_phrase(key, phrase, english) {
            warnings.push(source.locate(phrase.at.clone(), warning));
            faulty.push(key.clone());
        }
    }

    let mut missing = Vec::from_iter(needed_keys(english, language));
    missing.retain(|key| !translated.contains_key(key));
    if !missing.is_empty() {
        let warning = Diagnostic::new(format!("not translated: {}", missing.join(", ")))
            .in_file(&source.path)
            .hint("English stands in for a missing phrase, and `other` for a missing plural form");
        warnings.push(warning);
    }
    translated.retain(|key, _| !faulty.contains(key));
    warnings
}

fn review_phrase(key: &str, phrase: &Phrase, english: &Phrases) -> Option<Diagnostic> {
    let Some(original) = english_original(key, english) else {
        let hint = match nearest(key, english.keys().map(String::as_str)) {
            Some(guess) => format!("did you mean `{guess}`?"),
            None => "remove it".to_owned(),
        };
        return Some(Diagnostic::new(format!("unknown key `{key}`")).hint(hint));
    };
    let used = phrase.placeholders();
    let known = original.placeholders();
    // A plural form such as `one` may spell its number out.
    let may_omit_number = without_form(key, english).is_some() && !key.ends_with(".other");
    // A phrase may spell out the name of its file too, as those of format 1 do.
    let is_required = |name: &str| name != "file" && !(name == "n" && may_omit_number);
    let message = if let Some(name) = used.difference(&known).next() {
        format!("`{{{name}}}` is never filled in for `{key}`")
    } else if let Some(name) = known.difference(&used).find(|name| is_required(name)) {
        format!("`{key}` leaves out `{{{name}}}`")
    } else {
        return None;
    };
    Some(
        Diagnostic::new(message)
            .hint(format!("until it is mended, the English stands in: \"{}\"", original.text)),
    )
}

/// Returns the English keys, with the plural forms of `language` in place of English's own.
fn needed_keys(english: &Phrases, language: &str) -> BTreeSet<String> {
    let forms = needed_forms(language);
    let mut keys = BTreeSet::new();
    for key in english.keys() {
        if let Some(base) = without_form(key, english) {
            keys.extend(forms.iter().map(|form| format!("{base}.{form}")));
        } else {
            keys.insert(key.clone());
        }
    }
    keys
}
