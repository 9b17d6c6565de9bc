//! Loads a user's translation, which is a folder laid out like `templates/lang/en`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use unic_langid::LanguageIdentifier;

use super::built_in::{BOOKLET_FILE, ENGLISH, TOPICS};
use super::messages::{MESSAGES_FILE, Messages};
use super::phrases::{self, Phrase, Phrases};
use super::plurals::without_form;
use super::review::review;
use super::{INCHES_SUFFIX, Wording, length_limit};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Source};
use crate::world::World;

/// The topic and key of each phrase that an earlier release used. Translations still have them, so they are
/// dropped without a warning.
const RETIRED: [(&str, &str); 14] = [
    ("booklet", "score.date"),
    ("guide", "stock.gluing"),
    ("guide", "table.pages"),
    ("guide", "table.one-sided-pages"),
    ("guide", "step.tiles"),
    ("guide", "step.overlap"),
    ("guide", "step.board"),
    ("guide", "step.hinge"),
    ("sheets", "tile.left"),
    ("sheets", "tile.above"),
    ("sheets", "tile.right"),
    ("sheets", "tile.below"),
    ("sheets", "tile.strips"),
    ("ticket", "file-numbers"),
];

/// Translations made for an earlier release lack this file, so it gets the milder warning of a missing
/// phrase.
const ADDED_FILE: &str = "screen.toml";

/// A file that a translation should have.
struct ExpectedFile {
    name: String,
    path: PathBuf,
    exists: bool,
}

/// Looks for the file of each topic in the order of [`TOPICS`], and last for the booklet. Case does not
/// count.
fn expected_files(world: &dyn World, folder: &Path, listing: &BTreeSet<PathBuf>) -> Vec<ExpectedFile> {
    let mut files = Vec::new();
    for name in TOPICS.iter().map(|topic| format!("{topic}.toml")).chain([BOOKLET_FILE.to_owned()]) {
        let has_name =
            |path: &&PathBuf| path.file_name().is_some_and(|other| other.eq_ignore_ascii_case(&name));
        let path = listing.iter().rfind(has_name).cloned().unwrap_or_else(|| folder.join(&name));
        files.push(ExpectedFile { exists: world.exists(&path), name, path });
    }
    files
}

/// Loads the translation in `folder`, whose files are `listing`. English stands in for whatever it lacks.
pub fn load(
    world: &dyn World,
    folder: &Path,
    listing: &BTreeSet<PathBuf>,
    diagnostics: &Diagnostics,
) -> Result<Wording> {
    let files = expected_files(world, folder, listing);
    if !files.iter().any(|file| file.exists) {
        let names: Vec<_> = files.iter().map(|file| file.name.as_str()).collect();
        let error = Diagnostic::new("this folder holds no translation").in_file(folder);
        return Err(error.hint(format!("copy the files of templates/lang/en into it: {}", names.join(", "))));
    }
    let mut wording = Wording::built_in(ENGLISH);
    diagnostics.warn_all(review_folder(&files, listing).into_iter().map(|warning| warning.in_file(folder)));

    // `common.toml` comes first, and names the language whose plural rules all files follow.
    let mut language = ENGLISH.code.to_owned();
    for (index, file) in files.iter().enumerate().filter(|(_, file)| file.exists) {
        let source = world.text(&file.path)?;
        if file.name == BOOKLET_FILE {
            wording.translated_booklet = Some(source);
            continue;
        }
        let topic = TOPICS[index];
        let source = crate::toml_file::with_plain_spaces(source);
        let mut translated = phrases::read(&source)?;
        if topic == "common"
            && let Some(tag) = translated.get_mut("language")
        {
            language = language_tag(tag, &source)?;
            tag.text = language.clone();
        }
        translated.retain(|key, _| !RETIRED.contains(&(topic, key)));
        let english = ENGLISH.phrases(index);
        diagnostics.warn_all(review(&source, &mut translated, &english, &language));
        diagnostics.warn_all(length_limit::enforce(&source, &mut translated, &english));
        wording.topics[index] = merged(&translated, &english).into();
    }
    let messages = folder.join(MESSAGES_FILE);
    if world.exists(&messages) {
        wording.messages = Messages::read(&world.text(&messages)?)?.into();
    }
    Ok(wording)
}

/// Warns of TOML files that a translation does not have, and of files that this one lacks.
fn review_folder(files: &[ExpectedFile], listing: &BTreeSet<PathBuf>) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for path in listing {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let is_expected = name == MESSAGES_FILE || files.iter().any(|file| file.path == *path);
        if !is_expected && !name.starts_with('.') && name.contains(".toml") {
            let known = files.iter().map(|file| file.name.as_str());
            warnings.push(Diagnostic::unknown("translation file", &name, known));
        }
    }
    let mut missing: Vec<_> =
        files.iter().filter(|file| !file.exists).map(|file| file.name.as_str()).collect();
    if missing.contains(&ADDED_FILE) {
        missing.retain(|name| *name != ADDED_FILE);
        let warning = Diagnostic::new(format!("not translated: {ADDED_FILE}"));
        warnings.push(warning.hint("English stands in; copy the file from templates/lang/en"));
    }
    if !missing.is_empty() {
        let message = format!("the translation has no {}, so that text stays in English", missing.join(", "));
        warnings.push(Diagnostic::new(message));
    }
    warnings
}

/// Whether `folder` has any file of a translation.
pub fn lies_in(world: &dyn World, folder: &Path) -> bool {
    world
        .list(folder)
        .is_some_and(|listing| expected_files(world, folder, &listing).iter().any(|file| file.exists))
}

/// Returns a language tag in its standard spelling, such as `pt-BR` for `PT_br`.
pub fn tag(written: &str) -> Option<String> {
    let tag: LanguageIdentifier = written.trim().parse().ok()?;
    // The parser takes longer words too, but a word such as `Deutsch` is a name and not a code.
    (!tag.language.is_empty() && tag.language.as_str().len() <= 3).then(|| tag.to_string())
}

fn language_tag(phrase: &Phrase, source: &Source) -> Result<String> {
    tag(&phrase.text).ok_or_else(|| {
        let error = source.error(phrase.at.clone(), format!("`{}` is not a language tag", phrase.text));
        error.hint("write the language's code, such as \"de\", \"uk\" or \"pt-BR\"")
    })
}

/// Returns the translated phrases, with English ones in the gaps.
///
/// All plural forms of one phrase come from the same language. That is the translation's if it gives `other`,
/// which can stand in for any form.
fn merged(translated: &Phrases, english: &Phrases) -> Phrases {
    let has_other_form = |base: &str| translated.contains_key(&format!("{base}.other"));
    let mut merged = Phrases::new();
    for (key, phrase) in english {
        let is_translated_plural = without_form(key, english).is_some_and(has_other_form);
        // A translated phrase about millimetres is better than an English one about inches.
        let is_translated_in_millimetres =
            key.strip_suffix(INCHES_SUFFIX).is_some_and(|key| translated.contains_key(key));
        if !is_translated_plural && !is_translated_in_millimetres {
            merged.insert(key.clone(), phrase.clone());
        }
    }
    for (key, phrase) in translated {
        if without_form(key, english).is_none_or(has_other_form) {
            merged.insert(key.clone(), phrase.clone());
        }
    }
    merged
}
