//! Translates the names of cards and the warnings that the proof shows. They are made in English, for the
//! terminal and the manifest, so a language gives English patterns and its own words for each.

use super::{Wording, fill_placeholders, phrases};
use crate::diagnostic::{Diagnostic, Result, Source, visible};

pub const MESSAGES_FILE: &str = "messages.toml";
/// How deep one message may lie within another.
const DEEPEST: usize = 6;

/// In a pattern, `{name}` stands for any text, `{#name}` for numbers, and `{*name}` for text that is
/// translated in its turn. The first pattern that fits is taken.
#[derive(Default)]
pub struct Messages {
    /// The table of each pattern, the pattern, and its translation.
    pub(super) patterns: Vec<[String; 3]>,
}

impl Messages {
    pub fn read(source: &Source) -> Result<Self> {
        let mut phrases = Vec::from_iter(phrases::read(source)?);
        phrases.sort_by_key(|(_, phrase)| phrase.at.start);
        let patterns = phrases.into_iter().filter_map(|(key, phrase)| {
            let (table, pattern) = key.split_once('.')?;
            Some([table.to_owned(), pattern.to_owned(), phrase.text])
        });
        Ok(Self { patterns: patterns.collect() })
    }
}

impl Wording {
    /// A card's label in this language. A name that its designer gave it stays as it is.
    pub fn caption(&self, label: &str) -> String {
        self.translated(label, Some("captions"), DEEPEST)
    }

    /// The whole text of an error or a warning. What the language has no pattern for stays in English.
    pub fn diagnostic(&self, mut problem: Diagnostic) -> String {
        let translated = |english: &str| self.translated(english, None, DEEPEST);
        let hint = problem.hint.take().map(|hint| translated(&format!("hint: {hint}")));
        problem.message = translated(&problem.message);
        hint.map_or_else(|| problem.to_string(), |hint| format!("{problem}\n  {}", visible(&hint)))
    }

    fn translated(&self, english: &str, only_table: Option<&str>, depth: usize) -> String {
        let patterns = self.messages().patterns.iter();
        let mut patterns =
            patterns.filter(|[table, ..]| depth > 0 && only_table.is_none_or(|it| it == table));
        let found = patterns.find_map(|[_, pattern, own]| Some((matched(pattern, english)?, own)));
        let Some((parts, own)) = found else { return english.to_owned() };
        let part = |(name, text): &(&str, &str)| match name.as_bytes()[0] {
            b'*' => self.translated(text, only_table, depth - 1),
            b'#' => self.number(text),
            _ => (*text).to_owned(),
        };
        let texts = Vec::from_iter(parts.iter().map(part));
        let values = parts
            .iter()
            .zip(&texts)
            .map(|((name, _), text)| (name.trim_start_matches(['*', '#']), text as _));
        fill_placeholders(own, &Vec::from_iter(values))
    }
}

/// The part of `text` that each placeholder stands for. Each reaches to the next words of the pattern.
fn matched<'a>(pattern: &'a str, text: &'a str) -> Option<Vec<(&'a str, &'a str)>> {
    let mut pieces = pattern.split('{').peekable();
    let mut rest = text.strip_prefix(pieces.next()?)?;
    let mut parts = Vec::new();
    while let Some(piece) = pieces.next() {
        let (name, words) = piece.split_once('}').filter(|(name, _)| !name.is_empty())?;
        let is_last = pieces.peek().is_none();
        let (part, after) = if is_last { (rest.strip_suffix(words)?, "") } else { rest.split_once(words)? };
        let is_number = || part.chars().all(|sign| sign.is_ascii_digit() || "-. ×x".contains(sign));
        if part.is_empty() || (name.starts_with('#') && !is_number()) {
            return None;
        }
        parts.push((name, part));
        rest = after;
    }
    rest.is_empty().then_some(parts)
}
