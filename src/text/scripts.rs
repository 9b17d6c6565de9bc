//! What the world's scripts ask of shaping and of line breaking.

use std::ops::Range;

use harfrust::Script;
use unicode_bidi::{BidiClass, BidiInfo, Level, bidi_class};
use unicode_linebreak::{BreakClass, break_property};
use unicode_normalization::char::is_combining_mark;

fn script(character: char) -> Script {
    harfrust::unicode::script(character.into())
}

/// The stretches of one script. Latin and Cyrillic need no parting, and punctuation goes with what it follows.
pub fn stretches(text: &str) -> Vec<(Range<usize>, Script)> {
    if text.is_ascii() {
        return vec![(0..text.len(), Script::LATIN)];
    }
    let mut stretches = vec![(0..text.len(), Script::COMMON)];
    for (at, character) in text.char_indices() {
        let (last, known) = stretches.last_mut().expect("there is always one");
        match script(character) {
            Script::COMMON | Script::INHERITED | Script::UNKNOWN => {}
            own if own == *known || (own, *known) == (Script::LATIN, Script::CYRILLIC) => {}
            own if *known == Script::COMMON || (own, *known) == (Script::CYRILLIC, Script::LATIN) => {
                *known = own
            }
            own => {
                last.end = at;
                stretches.push((at..text.len(), own));
            }
        }
    }
    if stretches[0].1 == Script::COMMON {
        stretches[0].1 = Script::LATIN;
    }
    stretches
}

/// Each character with the marks and joiners that follow it.
pub fn clusters(text: &str, within: Range<usize>) -> impl Iterator<Item = Range<usize>> {
    let follows = |character| {
        is_combining_mark(character)
            || matches!(character, '\u{200C}' | '\u{200D}')
            || break_property(character.into()) == BreakClass::EmojiModifier
    };
    let mut start = within.start;
    std::iter::from_fn(move || {
        let mut characters = text[start..within.end].chars();
        let first = characters.next()?.len_utf8();
        let length = first + characters.take_while(|it| follows(*it)).map(char::len_utf8).sum::<usize>();
        start += length;
        Some(start - length..start)
    })
}

/// Chinese and Japanese, between whose characters a line may break and stretch.
pub fn is_wide(character: char) -> bool {
    character >= '\u{2E80}'
        && (matches!(character, '\u{3000}'..='\u{30FF}' | '\u{FF01}'..='\u{FF60}')
            || matches!(script(character), Script::HAN | Script::BOPOMOFO))
}

/// Thai and its neighbours, whose words only a dictionary can tell apart.
pub fn has_no_spaces(character: char) -> bool {
    character >= '\u{E00}' && break_property(character.into()) == BreakClass::ComplexContext
}

/// Whether extra space may follow these characters: not within a letter, nor in a script whose letters join.
pub fn takes_tracking(cluster: &str) -> bool {
    let joins = [
        Script::ARABIC,
        Script::SYRIAC,
        Script::NKO,
        Script::MONGOLIAN,
        Script::DEVANAGARI,
        Script::BENGALI,
        Script::GURMUKHI,
    ];
    cluster.chars().next().is_some_and(|first| first < '\u{600}' || !joins.contains(&script(first)))
}

/// Which way each part of a text runs. `None` if all runs from left to right.
pub struct Directions(Option<(Vec<Level>, Level)>);

impl Directions {
    pub fn of(text: &str) -> Self {
        let is_reversed = |it| it >= '\u{590}' && matches!(bidi_class(it), BidiClass::R | BidiClass::AL);
        Self((!text.is_ascii() && text.contains(is_reversed)).then(|| {
            let BidiInfo { levels, paragraphs, .. } = BidiInfo::new(text, None);
            (levels, paragraphs[0].level)
        }))
    }

    pub fn starts_on_the_right(&self) -> bool {
        self.0.as_ref().is_some_and(|(_, whole)| whole.is_rtl())
    }

    /// The end of the stretch of one direction that opens `within`, and whether it runs from right to left.
    pub fn first_stretch(&self, within: Range<usize>) -> (usize, bool) {
        let Some((levels, _)) = &self.0 else { return (within.end, false) };
        let level = levels[within.start];
        (within.clone().find(|at| levels[*at] != level).unwrap_or(within.end), level.is_rtl())
    }

    /// Puts the glyphs of a line in the order in which they stand. Those of one cluster share their `byte`.
    pub fn reorder<T: Clone>(&self, glyphs: &mut Vec<T>, byte: impl Fn(&T) -> usize) {
        let Some((levels, _)) = &self.0 else { return };
        let clusters: Vec<&[T]> = glyphs.chunk_by(|a, b| byte(a) == byte(b)).collect();
        let levels: Vec<Level> = clusters.iter().map(|cluster| levels[byte(&cluster[0])]).collect();
        *glyphs =
            BidiInfo::reorder_visual(&levels).into_iter().flat_map(|at| clusters[at]).cloned().collect();
    }
}
