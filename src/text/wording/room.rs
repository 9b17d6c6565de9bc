//! Holds translated phrases to the room that the pages have for them.

use super::phrases::{Phrases, counted};
use crate::diagnostic::{Diagnostic, Source};

/// In characters: half as many again as in English, and more for a word or two.
fn room(key: &str, english: &str) -> usize {
    if key == "decimal-mark" { 1 } else { english.chars().count() * 3 / 2 + 20 }
}

/// Joins lines that have no place, and takes out the phrases that are too long, with a warning for each.
pub fn fit(source: &Source, own: &mut Phrases, english: &Phrases) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    own.retain(|key, phrase| {
        let model = counted(key, english).map_or_else(|| key.clone(), |base| format!("{base}.other"));
        let Some(model) = english.get(&model) else { return true };
        let lines: Vec<_> = phrase.text.split('\n').filter(|line| !line.trim().is_empty()).collect();
        let has_place = lines.len() <= model.text.lines().count() + 1;
        let lines: Vec<_> = lines.into_iter().map(|line| line.replace(char::is_control, " ")).collect();
        phrase.text = lines.join(if has_place { "\n" } else { " " });

        let length = phrase.text.chars().count();
        let room = room(key, &model.text);
        // Without its mark, 4.5 would read as 45.
        let fits = length <= room && (length > 0 || key != "decimal-mark");
        if !fits {
            let message = format!("`{key}` has {length} characters, and its place takes {room}");
            warnings.push(source.error(phrase.at.clone(), message).hint("English stands in until it fits"));
        }
        fits
    });
    warnings
}
