//! Keeps translated phrases within the room that the pages have for them.

use super::phrases::Phrases;
use super::plurals::english_original;
use crate::diagnostic::{Diagnostic, Source};

/// Tidies the lines of each phrase, and removes the phrases that are too long, with a warning for each.
pub fn enforce(source: &Source, translated: &mut Phrases, english: &Phrases) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for (key, mut phrase) in std::mem::take(translated) {
        if let Some(original) = english_original(&key, english) {
            phrase.text = tidy_lines(&phrase.text, original.text.lines().count() + 1);
            let length = phrase.text.chars().count();
            let is_decimal_mark = key == "decimal-mark";
            let limit = if is_decimal_mark { 1 } else { most_characters(&original.text) };
            // An empty decimal mark would print 4.5 as 45.
            if length > limit || (is_decimal_mark && length == 0) {
                let message = format!("`{key}` has {length} characters, and its place takes {limit}");
                warnings.push(source.error(phrase.at, message).hint("English stands in until it fits"));
                continue;
            }
        }
        translated.insert(key, phrase);
    }
    warnings
}

/// Allows half as many characters again as English has, and 20 more so that a short label can grow too.
fn most_characters(english: &str) -> usize {
    english.chars().count() * 3 / 2 + 20
}

/// Drops empty lines and control characters. If more than `most_lines` remain, they are joined into one.
fn tidy_lines(text: &str, most_lines: usize) -> String {
    let lines = text.split('\n').filter(|line| !line.trim().is_empty());
    let lines: Vec<_> = lines.map(|line| line.replace(char::is_control, " ")).collect();
    lines.join(if lines.len() <= most_lines { "\n" } else { " " })
}
