//! Finds the places at which a line may end.

use hypher::Lang;
use unicode_linebreak::{BreakOpportunity, linebreaks};

use crate::text::scripts::{clusters, has_no_spaces, is_wide};

/// A kind of place at which a line may end. The variants run from the best to the worst.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Break {
    /// A line feed, or the end of the text.
    Forced,
    Space,
    /// The gap between two syllables, where a hyphen is added.
    Syllable,
    /// The gap after a hyphen, a dash or a slash that is in the text.
    Punctuation,
    /// A space that good typography does not break, such as the one after an initial.
    Tie,
    /// The gap between any two letters.
    Anywhere,
}

/// A language whose words can be hyphenated.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Hyphenation(Lang);

impl Hyphenation {
    /// Returns the hyphenation for a BCP 47 language tag, if there is one.
    pub fn of(language: &str) -> Option<Self> {
        let code = language.split('-').next()?.to_ascii_lowercase();
        Lang::from_iso(code.as_bytes().try_into().ok()?).map(Self)
    }

    /// Whether a word is made only of this language's small letters.
    fn is_all_lower_case(self, word: &str) -> bool {
        match self.0 {
            Lang::English => word.bytes().all(|letter| letter.is_ascii_lowercase()),
            Lang::Russian => word.chars().all(|letter| matches!(letter, 'а'..='я' | 'ё')),
            _ => word.chars().all(|letter| letter.is_lowercase() && letter <= 'ž'),
        }
    }
}

/// The Russian prepositions, conjunctions and particles that stay on the line of the next word.
const LEADING_WORDS: &str = "а в и к о с у я во да до за из ко на не ни но об от по со без для изо над обо \
    ото под при про или меж надо подо из-за из-под между перед после через около кроме среди вдоль вместо \
    против внутри вокруг поверх сквозь";
/// The Russian particles that stay on the line of the word before.
const TRAILING_WORDS: [&str; 6] = ["б", "бы", "ж", "же", "ли", "ль"];

/// Returns the byte offsets of the breaks at spaces and punctuation. The last is the end of the text.
pub fn between_words(text: &str) -> Vec<(usize, Break)> {
    with_ties(text, is_tied)
}

/// Returns the same breaks as [`between_words`], except that only a no-break space ties two words.
pub fn at_any_space(text: &str) -> Vec<(usize, Break)> {
    with_ties(text, |_, _| false)
}

/// Classifies the breaks that Unicode allows. `is_tied` judges a space by the text before it and after it.
fn with_ties(text: &str, is_tied: fn(&str, &str) -> bool) -> Vec<(usize, Break)> {
    let mut breaks = Vec::new();
    for (at, opportunity) in linebreaks(text) {
        let (before, after) = text.split_at(at);
        let kind = match before.strip_suffix(' ') {
            _ if opportunity == BreakOpportunity::Mandatory => Break::Forced,
            Some(before_space) if is_tied(before_space, after) => Break::Tie,
            Some(_) => Break::Space,
            None if before.ends_with(is_wide) || after.starts_with(is_wide) => Break::Space,
            None => Break::Punctuation,
        };
        breaks.push((at, kind));
    }
    breaks.extend(text.match_indices('\u{A0}').map(|(at, space)| (at + space.len(), Break::Tie)));
    // Without a dictionary, Thai words cannot be told apart. As a last resort, a line ends between any
    // letters.
    if !text.is_ascii() && text.contains(has_no_spaces) {
        let starts = clusters(text, 0..text.len()).map(|cluster| cluster.start);
        breaks.extend(starts.filter(|at| text[*at..].starts_with(has_no_spaces)).map(|at| (at, Break::Tie)));
    }
    breaks
}

/// Whether the words on both sides of a space should stay on one line.
fn is_tied(before: &str, after: &str) -> bool {
    // This quick test settles most spaces of an English text, which none of the rules below can match.
    if let ([.., b'a'..=b'z' | b','], [b'a'..=b'z', ..]) = (before.as_bytes(), after.as_bytes()) {
        return false;
    }
    if after.starts_with(['—', '–', '×', '·']) || before.ends_with(['×', '©', '№', '§']) {
        return true;
    }
    let is_in_word = |character: char| character.is_alphanumeric() || character == '-';
    let last_word = &before[before.trim_end_matches(is_in_word).len()..];
    let next_word = &after[..after.len() - after.trim_start_matches(is_in_word).len()];
    let is_page_number = (before.ends_with(" с.") || before.ends_with("(с.") || last_word == "page")
        && next_word.starts_with(char::is_numeric);
    // The Russian abbreviation "у. е." stays whole, and with its number.
    let is_unit = (next_word == "у" && after.starts_with("у. е")) || before.ends_with(" у.");
    ends_with_initial(before)
        || is_page_number
        || is_unit
        || TRAILING_WORDS.contains(&next_word)
        || is_leading_word(last_word)
}

fn ends_with_initial(text: &str) -> bool {
    let mut backwards = text.chars().rev();
    backwards.next() == Some('.')
        && backwards.next().is_some_and(char::is_uppercase)
        && backwards.next().is_none_or(|character| !character.is_alphanumeric())
}

fn is_leading_word(word: &str) -> bool {
    const MOST_BYTES: usize = 12;
    if word.is_ascii() || word.len() > MOST_BYTES {
        return false;
    }
    let word = word.to_lowercase();
    LEADING_WORDS.split(' ').any(|leading| leading == word)
}

/// Returns the byte offsets at which words may be hyphenated. A word with a capital is taken for a name and
/// stays whole, unless it follows a full stop or is German.
pub fn between_syllables(text: &str, language: Hyphenation) -> Vec<usize> {
    const LEAST_LETTERS_AFTER: usize = 3;
    let Hyphenation(patterns) = language;
    let least_letters_before = if patterns == Lang::English { 3 } else { 2 };
    let mut offsets = Vec::new();
    let mut start = 0;
    for piece in text.split_inclusive(|character: char| !character.is_alphanumeric() && character != '-') {
        let word = piece.trim_end_matches(|character: char| !character.is_alphanumeric());
        let is_no_name = text[..start].ends_with(". ") || patterns == Lang::German;
        let after_capital = match word.strip_prefix(char::is_uppercase) {
            Some(rest) if is_no_name => rest,
            _ => word,
        };
        if (6..=hypher::MAX_INLINE_SIZE).contains(&word.len()) && language.is_all_lower_case(after_capital) {
            let mut at = start;
            for syllable in
                hypher::hyphenate_bounded(word, patterns, least_letters_before, LEAST_LETTERS_AFTER)
            {
                if at > start {
                    offsets.push(at);
                }
                at += syllable.len();
            }
        }
        start += piece.len();
    }
    offsets
}
