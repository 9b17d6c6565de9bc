//! Tells what each writing system needs of shaping and of line breaking.

use std::ops::Range;

use harfrust::Script;
use unicode_bidi::{BidiClass, BidiInfo, Level, bidi_class};
use unicode_linebreak::{BreakClass, break_property};
use unicode_normalization::char::is_combining_mark;

fn script(character: char) -> Script {
    harfrust::unicode::script(character.into())
}

/// Cuts a text into stretches of one script. Punctuation goes with what it follows. Latin and Cyrillic may
/// share a stretch, which then counts as Cyrillic.
pub fn stretches(text: &str) -> Vec<(Range<usize>, Script)> {
    if text.is_ascii() {
        return vec![(0..text.len(), Script::LATIN)];
    }
    let mut stretches = Vec::new();
    let mut start = 0;
    let mut current = None;
    for (at, character) in text.char_indices() {
        match (current, script(character)) {
            (_, Script::COMMON | Script::INHERITED | Script::UNKNOWN) => {}
            (Some(Script::CYRILLIC), Script::LATIN) => {}
            (None, next) | (Some(Script::LATIN), next @ Script::CYRILLIC) => current = Some(next),
            (Some(previous), next) if previous != next => {
                stretches.push((start..at, previous));
                start = at;
                current = Some(next);
            }
            _ => {}
        }
    }
    stretches.push((start..text.len(), current.unwrap_or(Script::LATIN)));
    stretches
}

/// Returns the bytes of each character, together with the marks and joiners that follow it.
pub fn clusters(text: &str, within: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let mut start = within.start;
    std::iter::from_fn(move || {
        let rest = &text[start..within.end];
        let first = rest.chars().next()?;
        let after_cluster = rest[first.len_utf8()..].trim_start_matches(continues_cluster);
        let cluster = start..within.end - after_cluster.len();
        start = cluster.end;
        Some(cluster)
    })
}

fn continues_cluster(character: char) -> bool {
    let is_joiner = matches!(character, '\u{200C}' | '\u{200D}');
    is_combining_mark(character) || is_joiner || break_property(character.into()) == BreakClass::EmojiModifier
}

/// Whether a character is Chinese or Japanese. A line may break and stretch between any two of those.
pub fn is_wide(character: char) -> bool {
    character >= '\u{2E80}'
        && (matches!(character, '\u{3000}'..='\u{30FF}' | '\u{FF01}'..='\u{FF60}')
            || matches!(script(character), Script::HAN | Script::BOPOMOFO))
}

/// Whether a character is of a script such as Thai, which has no spaces between its words.
pub fn has_no_spaces(character: char) -> bool {
    character >= '\u{E00}' && break_property(character.into()) == BreakClass::ComplexContext
}

/// Whether extra space may follow a glyph that stands for `cluster`. It may not if the script's letters join,
/// or if `cluster` is empty, which means that more glyphs of the same letter follow.
pub fn takes_tracking(cluster: &str) -> bool {
    const JOINING: [Script; 7] = [
        Script::ARABIC,
        Script::SYRIAC,
        Script::NKO,
        Script::MONGOLIAN,
        Script::DEVANAGARI,
        Script::BENGALI,
        Script::GURMUKHI,
    ];
    cluster.chars().next().is_some_and(|first| first < '\u{600}' || !JOINING.contains(&script(first)))
}

/// Tells which way each part of a text runs.
pub struct Directions {
    /// Unicode's bidirectional level for each byte. This is `None` if all of the text runs from left to
    /// right.
    levels: Option<Vec<Level>>,
    starts_on_the_right: bool,
}

impl Directions {
    /// Without `starts_on_the_right`, the first letter decides.
    pub fn of(text: &str, starts_on_the_right: Option<bool>) -> Self {
        let is_plain =
            starts_on_the_right != Some(true) && (text.is_ascii() || !text.contains(runs_right_to_left));
        if is_plain || text.is_empty() {
            return Self { levels: None, starts_on_the_right: false };
        }
        let base = starts_on_the_right.map(|is_right| if is_right { Level::rtl() } else { Level::ltr() });
        let BidiInfo { levels, paragraphs, .. } = BidiInfo::new(text, base);
        Self { levels: Some(levels), starts_on_the_right: paragraphs[0].level.is_rtl() }
    }

    pub fn starts_on_the_right(&self) -> bool {
        self.starts_on_the_right
    }

    /// Returns where the direction first changes `within` these bytes, or else their end, and whether the
    /// text runs from right to left up to there.
    pub fn first_stretch(&self, within: Range<usize>) -> (usize, bool) {
        let Some(levels) = &self.levels else { return (within.end, false) };
        let level = levels[within.start];
        let end = within.clone().find(|at| levels[*at] != level).unwrap_or(within.end);
        (end, level.is_rtl())
    }

    /// Puts the glyphs of a line from reading order into the order from left to right. `byte` gives a glyph's
    /// offset in the text, which all glyphs of one cluster share.
    pub fn reorder<T: Clone>(&self, glyphs: &mut Vec<T>, byte: impl Fn(&T) -> usize) {
        let Some(levels) = &self.levels else { return };
        let clusters: Vec<&[T]> = glyphs.chunk_by(|a, b| byte(a) == byte(b)).collect();
        let levels: Vec<Level> = clusters.iter().map(|cluster| levels[byte(&cluster[0])]).collect();
        let order = BidiInfo::reorder_visual(&levels);
        *glyphs = order.into_iter().flat_map(|at| clusters[at]).cloned().collect();
    }
}

fn runs_right_to_left(character: char) -> bool {
    character >= '\u{590}' && matches!(bidi_class(character), BidiClass::R | BidiClass::AL)
}
