//! Where a line may end.

use unicode_linebreak::{BreakOpportunity, linebreaks};

use super::scripts::{clusters, has_no_spaces, is_wide};

/// In order of preference.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Break {
    Forced,
    Space,
    /// Between syllables, with a hyphen added.
    Syllable,
    /// After a hyphen, dash or slash of the text.
    Joint,
    /// At a space that good typography does not break.
    Tie,
    /// Between any two letters.
    Anywhere,
}

/// A language whose words can be hyphenated.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hyphenation {
    English,
    Russian,
}

impl Hyphenation {
    /// For a BCP 47 tag.
    pub fn of(language: &str) -> Option<Self> {
        match language.split('-').next()?.to_ascii_lowercase().as_str() {
            "en" => Some(Self::English),
            "ru" => Some(Self::Russian),
            _ => None,
        }
    }
}

/// Prepositions, conjunctions and particles that stay with the next word.
const LEADING_WORDS: &str = "а в и к о с у я во да до за из ко на не ни но об от по со без для изо над обо \
    ото под при про или меж надо подо из-за из-под между перед после через около кроме среди вдоль вместо \
    против внутри вокруг поверх сквозь";
/// Particles that stay with the word before.
const TRAILING_WORDS: [&str; 6] = ["б", "бы", "ж", "же", "ли", "ль"];

/// The breaks at spaces and joints, by byte offset. The last is forced, at the end of the text.
pub fn between_words(text: &str) -> Vec<(usize, Break)> {
    with_ties(text, tied)
}

/// As [`between_words`], with no words tied but by the writer.
pub fn at_any_space(text: &str) -> Vec<(usize, Break)> {
    with_ties(text, |_, _| false)
}

fn with_ties(text: &str, tied: fn(&str, &str) -> bool) -> Vec<(usize, Break)> {
    let kind = |at: usize, opportunity| match (opportunity, text[..at].strip_suffix(' ')) {
        (BreakOpportunity::Mandatory, _) => Break::Forced,
        (_, Some(before)) if tied(before, &text[at..]) => Break::Tie,
        (_, Some(_)) => Break::Space,
        _ if text[..at].ends_with(is_wide) || text[at..].starts_with(is_wide) => Break::Space,
        (_, None) => Break::Joint,
    };
    let mut breaks: Vec<_> = linebreaks(text).map(|(at, opportunity)| (at, kind(at, opportunity))).collect();
    breaks.extend(text.match_indices('\u{A0}').map(|(at, space)| (at + space.len(), Break::Tie)));
    if !text.is_ascii() && text.contains(has_no_spaces) {
        let starts = clusters(text, 0..text.len()).map(|cluster| cluster.start);
        breaks.extend(starts.filter(|at| text[*at..].starts_with(has_no_spaces)).map(|at| (at, Break::Tie)));
    }
    breaks
}

fn tied(before: &str, after: &str) -> bool {
    // Most spaces of an English text, which no rule below is about.
    if let ([.., b'a'..=b'z' | b','], [b'a'..=b'z', ..]) = (before.as_bytes(), after.as_bytes()) {
        return false;
    }
    if after.starts_with(['—', '–', '×', '·']) || before.ends_with(['×', '©', '№', '§']) {
        return true;
    }
    let in_word = |character: char| character.is_alphanumeric() || character == '-';
    let last = &before[before.trim_end_matches(in_word).len()..];
    let next = &after[..after.len() - after.trim_start_matches(in_word).len()];
    let is_leading = || {
        let last = last.to_lowercase();
        LEADING_WORDS.split(' ').any(|word| word == last)
    };
    let mut backwards = before.chars().rev();
    let is_initial = backwards.next() == Some('.')
        && backwards.next().is_some_and(char::is_uppercase)
        && backwards.next().is_none_or(|character| !character.is_alphanumeric());
    let is_page = (before.ends_with(" с.") || before.ends_with("(с.") || last == "page")
        && next.starts_with(char::is_numeric);
    let is_unit = next == "у" && after.starts_with("у. е") || before.ends_with(" у.");
    is_initial
        || is_page
        || is_unit
        || TRAILING_WORDS.contains(&next)
        || (!last.is_ascii() && last.len() <= 12 && is_leading())
}

/// The byte offsets at which words may be hyphenated. A capital within a sentence marks a name,
/// which never is.
pub fn between_syllables(text: &str, language: Hyphenation) -> Vec<usize> {
    let (patterns, shortest_head, is_letter): (_, _, fn(char) -> bool) = match language {
        Hyphenation::English => (hypher::Lang::English, 3, |c| c.is_ascii_lowercase()),
        Hyphenation::Russian => (hypher::Lang::Russian, 2, |c| matches!(c, 'а'..='я' | 'ё')),
    };
    let mut offsets = Vec::new();
    let mut start = 0;
    for piece in text.split_inclusive(|character: char| !character.is_alphanumeric() && character != '-') {
        let word = piece.trim_end_matches(|character: char| !character.is_alphanumeric());
        let starts_sentence = text[..start].ends_with(". ");
        let capital = word
            .chars()
            .next()
            .filter(|first| starts_sentence && first.is_uppercase())
            .map_or(0, char::len_utf8);
        if (6..=hypher::MAX_INLINE_SIZE).contains(&word.len()) && word[capital..].chars().all(is_letter) {
            let mut at = start;
            for syllable in hypher::hyphenate_bounded(word, patterns, shortest_head, 3) {
                offsets.extend((at > start).then_some(at));
                at += syllable.len();
            }
        }
        start += piece.len();
    }
    offsets
}
