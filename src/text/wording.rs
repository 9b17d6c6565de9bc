//! Everything that gets printed in words, for one language.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::{Source, read_text};
use crate::diagnostic::{Diagnostic, Result};

macro_rules! language_files {
    ($($topic:literal),*) => {
        /// A key `guide.title` is `title` in `guide.toml`.
        const TOPICS: &[&str] = &[$($topic),*];
        const BUILT_IN: [BuiltIn; 2] = [language_files!("en": $($topic),*), language_files!("ru": $($topic),*)];
    };
    ($code:literal: $($topic:literal),*) => {
        BuiltIn {
            code: $code,
            topics: &[$(include_str!(concat!("../../templates/lang/", $code, "/", $topic, ".toml"))),*],
            booklet: include_str!(concat!("../../templates/lang/", $code, "/booklet.md")),
        }
    };
}

language_files!("common", "booklet", "box", "calibration", "figures", "grids", "guide", "sheets", "ticket");

struct BuiltIn {
    code: &'static str,
    topics: &'static [&'static str],
    booklet: &'static str,
}

type Phrases = BTreeMap<String, String>;

pub struct Wording {
    built_in: &'static BuiltIn,
    /// Built-in topics are parsed when first asked for.
    topics: Vec<OnceLock<Phrases>>,
    own_booklet: Option<Source>,
    /// What a user's translation leaves out.
    pub warnings: Vec<Diagnostic>,
}

impl Wording {
    /// `en`, `ru`, or the folder of a user's translation.
    pub fn load(name: &Path) -> Result<Self> {
        match BUILT_IN.iter().find(|language| name.as_os_str().eq_ignore_ascii_case(language.code)) {
            Some(language) => Ok(Self::built_in(language)),
            None if name.is_dir() => Self::translation(name),
            None => Err(Diagnostic::new(format!("unknown language `{}`", name.display()))
                .hint("use en, ru, or a folder that holds your own translation")),
        }
    }

    fn built_in(built_in: &'static BuiltIn) -> Self {
        let topics = TOPICS.iter().map(|_| OnceLock::new()).collect();
        Self { built_in, topics, own_booklet: None, warnings: Vec::new() }
    }

    fn translation(folder: &Path) -> Result<Self> {
        let mut wording = Self::built_in(&BUILT_IN[0]);
        for (index, topic) in TOPICS.iter().enumerate() {
            let path = folder.join(format!("{topic}.toml"));
            let mut phrases = built_in_phrases(wording.built_in, index);
            if path.exists() {
                phrases.extend(flatten(read_text(&path)?.parse_toml()?));
            }
            wording.topics[index] = phrases.into();
        }
        let booklet = folder.join("booklet.md");
        wording.own_booklet = booklet.exists().then(|| read_text(&booklet)).transpose()?;
        Ok(wording)
    }

    /// The BCP 47 tag of the language.
    pub fn code(&self) -> &str {
        self.text("common.language")
    }

    /// The booklet's Markdown.
    pub fn booklet(&self) -> Source {
        self.own_booklet.clone().unwrap_or_else(|| Source {
            path: PathBuf::from(format!("templates/lang/{}/booklet.md", self.built_in.code)),
            text: self.built_in.booklet.to_owned(),
        })
    }

    fn find(&self, key: &str) -> Option<&str> {
        let (topic, key) = key.split_once('.')?;
        let index = TOPICS.iter().position(|known| *known == topic)?;
        self.topics[index].get_or_init(|| built_in_phrases(self.built_in, index)).get(key).map(String::as_str)
    }

    /// The phrase under `key`, which the built-in languages must have.
    pub fn text(&self, key: &str) -> &str {
        self.find(key).unwrap_or_else(|| panic!("the built-in wording has no `{key}`"))
    }

    /// The phrase with each `{name}` filled in. What is filled in is never searched for names.
    pub fn fill(&self, key: &str, values: &[(&str, &dyn Display)]) -> String {
        let mut pieces = self.text(key).split('{');
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let named = |(name, rest)| Some((values.iter().find(|(known, _)| *known == name)?.1, rest));
            match piece.split_once('}').and_then(named) {
                Some((value, rest)) => filled += &format!("{value}{rest}"),
                None => filled += &format!("{{{piece}"),
            }
        }
        filled
    }

    /// The form of `key` (`one`, `few` or `other`) that goes with `count`, with `{n}` filled in.
    pub fn count(&self, key: &str, count: usize) -> String {
        // A language that has a form for a few counts as Russian does.
        let form = match (self.find(&format!("{key}.few")), count % 10, count % 100) {
            (None, ..) if count == 1 => "one",
            (None, ..) | (_, _, 11..=14) => "other",
            (_, 1, _) => "one",
            (_, 2..=4, _) => "few",
            _ => "other",
        };
        self.fill(&format!("{key}.{form}"), &[("n", &count)])
    }

    /// A number, or a length without its unit, with the language's decimal mark.
    pub fn number(&self, number: impl Display) -> String {
        number.to_string().replace('.', self.text("common.decimal-mark"))
    }

    /// `4.5 mm`, from a length or a size.
    pub fn millimetres(&self, length: impl Display) -> String {
        self.fill("common.millimetres", &[("n", &self.number(length))])
    }
}

fn built_in_phrases(language: &BuiltIn, topic: usize) -> Phrases {
    flatten(language.topics[topic].parse().expect("the built-in wording is TOML"))
}

/// Nested tables as dotted keys.
fn flatten(table: toml::Table) -> Phrases {
    let mut phrases = Phrases::new();
    for (key, value) in table {
        match value {
            toml::Value::Table(inner) => {
                phrases.extend(
                    flatten(inner).into_iter().map(|(inner, phrase)| (format!("{key}.{inner}"), phrase)),
                );
            }
            toml::Value::String(phrase) => drop(phrases.insert(key, phrase)),
            other => drop(phrases.insert(key, other.to_string())),
        }
    }
    phrases
}
