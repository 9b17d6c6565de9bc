//! A user's translation: a folder laid out like `templates/lang/en`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use unic_langid::LanguageIdentifier;

use super::phrases::{self, Phrase, Phrases, counted, needed_forms};
use super::{BOOKLET, ENGLISH, FOR_INCHES, TOPICS, Wording};
use crate::diagnostic::Source;
use crate::diagnostic::{Diagnostic, Result, nearest};
use crate::world::World;

/// Released translations have these, but what they say no longer holds, so they are passed over.
const RETIRED: [(&str, &str); 11] = [
    ("booklet", "score.date"),
    ("guide", "stock.gluing"),
    ("guide", "step.tiles"),
    ("guide", "step.overlap"),
    ("guide", "step.board"),
    ("guide", "step.hinge"),
    ("sheets", "tile.left"),
    ("sheets", "tile.above"),
    ("sheets", "tile.right"),
    ("sheets", "tile.below"),
    ("sheets", "tile.strips"),
];

/// Released translations lack this file, as they lack the phrases added since.
const ADDED_FILE: &str = "screen.toml";

fn file_names() -> Vec<String> {
    TOPICS.iter().map(|topic| format!("{topic}.toml")).chain([BOOKLET.to_owned()]).collect()
}

/// `files` are all that lie in the folder. The letter case of their names does not matter.
pub fn load(world: &dyn World, folder: &Path, files: &BTreeSet<PathBuf>) -> Result<Wording> {
    let names = file_names();
    let path = |name: &String| {
        let is_it = |path: &&PathBuf| path.file_name().is_some_and(|own| own.eq_ignore_ascii_case(name));
        files.iter().rfind(is_it).cloned().unwrap_or_else(|| folder.join(name))
    };
    let paths: Vec<PathBuf> = names.iter().map(path).collect();
    let (present, absent): (Vec<_>, Vec<_>) =
        paths.iter().zip(&names).partition(|(path, _)| world.exists(path));
    if present.is_empty() {
        let error = Diagnostic::new("this folder holds no translation").in_file(folder);
        return Err(error.hint(format!("copy the files of templates/lang/en into it: {}", names.join(", "))));
    }
    let mut wording = Wording::built_in(ENGLISH);
    for stray in files.iter().filter(|path| !paths.contains(path)) {
        let name = stray.file_name().unwrap_or_default().to_string_lossy();
        if !name.starts_with('.') && name.contains(".toml") {
            let unknown = Diagnostic::unknown("translation file", &name, names.iter().map(String::as_str));
            wording.warnings.push(unknown.in_file(folder));
        }
    }
    let (added, absent): (Vec<_>, Vec<_>) = absent.into_iter().partition(|(_, name)| *name == ADDED_FILE);
    if !added.is_empty() {
        let warning = Diagnostic::new(format!("not translated: {ADDED_FILE}")).in_file(folder);
        wording.warnings.push(warning.hint("English stands in; copy the file from templates/lang/en"));
    }
    if !absent.is_empty() {
        let names: Vec<_> = absent.iter().map(|(_, name)| name.as_str()).collect();
        let message = format!("the translation has no {}, so that text stays in English", names.join(", "));
        wording.warnings.push(Diagnostic::new(message).in_file(folder));
    }

    // `common.toml` comes first, and gives the language that the plurals of all files follow.
    let mut language = None;
    for (index, path) in paths.iter().enumerate().filter(|(_, path)| world.exists(path)) {
        let source = world.text(path)?;
        if index == TOPICS.len() {
            wording.own_booklet = Some(source);
            continue;
        }
        let source = crate::toml_file::with_plain_spaces(source);
        let mut own = phrases::read(&source)?;
        if let Some(tag) = own.get_mut("language").filter(|_| index == 0) {
            tag.text = language_tag(tag, &source)?;
            language = Some(tag.text.clone());
        }
        own.retain(|key, _| !RETIRED.contains(&(TOPICS[index], key)));
        let english = ENGLISH.phrases(index);
        let language = language.as_deref().unwrap_or(ENGLISH.code);
        wording.warnings.extend(review(&source, &own, &english, language));
        wording.warnings.extend(super::room::fit(&source, &mut own, &english));
        wording.topics[index] = merged(own, english).into();
    }
    Ok(wording)
}

/// In its standard spelling: `pt-BR` for `PT_br`.
fn language_tag(phrase: &Phrase, source: &Source) -> Result<String> {
    let tag = phrase.text.trim().parse::<LanguageIdentifier>().ok();
    tag.filter(|tag| !tag.language.is_empty() && tag.language.as_str().len() <= 3)
        .map(|tag| tag.to_string())
        .ok_or_else(|| {
            let error = source.error(phrase.at.clone(), format!("`{}` is not a language tag", phrase.text));
            error.hint("write the language's code, such as \"de\", \"uk\" or \"pt-BR\"")
        })
}

/// English, with the translated phrases in place of its own.
fn merged(own: Phrases, english: Phrases) -> Phrases {
    // The forms of one count come from one language, and cannot do without `other`.
    let is_own_count =
        |key: &str| counted(key, &english).map(|base| own.contains_key(&format!("{base}.other")));
    // A translated phrase in other units is better than an English one in the right ones.
    let is_own_in_other_units =
        |key: &str| key.strip_suffix(FOR_INCHES).is_some_and(|key| own.contains_key(key));
    let kept =
        english.iter().filter(|(key, _)| is_own_count(key) != Some(true) && !is_own_in_other_units(key));
    let translated = own.iter().filter(|(key, _)| is_own_count(key) != Some(false));
    kept.chain(translated).map(|(key, phrase)| (key.clone(), phrase.clone())).collect()
}

/// What `own` lacks, has too many of, or fills in differently from `english`.
pub fn review(source: &Source, own: &Phrases, english: &Phrases, language: &str) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    let mut in_file_order: Vec<_> = own.iter().collect();
    in_file_order.sort_by_key(|(_, phrase)| phrase.at.start);
    for (key, phrase) in in_file_order {
        let base = counted(key, english);
        let warning = |message: String| source.error(phrase.at.clone(), message);
        let Some(model) = english.get(&base.map_or_else(|| key.clone(), |base| format!("{base}.other")))
        else {
            let guess = nearest(key, english.keys().map(String::as_str));
            let hint = guess.map_or("remove it".to_owned(), |guess| format!("did you mean `{guess}`?"));
            warnings.push(warning(format!("unknown key `{key}`")).hint(hint));
            continue;
        };
        let used = phrase.placeholders();
        let known = model.placeholders();
        // A form for a single thing may spell its number out.
        // A translation of format 1 spells out the names of the files that every game had then.
        let is_optional =
            |name: &str| name == "file" || name == "n" && base.is_some() && !key.ends_with(".other");
        let problem =
            match (used.difference(&known).next(), known.difference(&used).find(|name| !is_optional(name))) {
                (Some(name), _) => format!("`{{{name}}}` is never filled in for `{key}`"),
                (None, Some(name)) => format!("`{key}` leaves out `{{{name}}}`"),
                (None, None) => continue,
            };
        warnings.push(warning(problem).hint(format!("in English it is \"{}\"", model.text)));
    }

    let forms = needed_forms(language);
    let needed = english.keys().flat_map(|key| match counted(key, english) {
        Some(base) => forms.iter().map(|form| format!("{base}.{form}")).collect(),
        None => vec![key.clone()],
    });
    let missing: Vec<_> =
        needed.filter(|key| !own.contains_key(key)).collect::<BTreeSet<_>>().into_iter().collect();
    if !missing.is_empty() {
        let warning =
            Diagnostic::new(format!("not translated: {}", missing.join(", "))).in_file(&source.path);
        warnings.push(
            warning.hint("English stands in for a missing phrase, and `other` for a missing plural form"),
        );
    }
    warnings
}
