//! Reads a line of cards as people type them: `4Y`, `40y`, `4 Ж`, or only the suits, as in `YRGYRG`.
//!
//! The Russian letter for green, З, is often typed as the digit 3, so `43` may be a card too.

use std::collections::BTreeSet;

use super::quoted;
use crate::diagnostic::Diagnostic;
use crate::threefold::kit::Suit;
use crate::threefold::kit::tables::{Span, ValueAndSuit, WrittenCard};

pub const SUIT_HINT: &str = "the suits are R, Y and G, or К, Ж and З";

/// The combining mark that makes ё of е.
const DIAERESIS: char = '\u{308}';

/// Whether this is a soft hyphen, a zero-width space or a direction mark. They come along with pasted text.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}')
}

/// Prepares a word to be compared: lowers its case, writes ё as е, and drops what is invisible.
pub fn normalized(word: &str) -> String {
    let letters = word.chars().filter(|c| !is_invisible(*c) && *c != DIAERESIS).flat_map(char::to_lowercase);
    letters.map(|c| if c == 'ё' { 'е' } else { c }).collect()
}

/// Reads a suit's letter or name. Returns the suit, and whether the word is Russian.
pub fn suit(word: &str) -> Option<(Suit, bool)> {
    const ENDINGS: [&str; 6] = ["", "ый", "ая", "ое", "ые", "ой"];
    let word = normalized(word);
    Suit::ALL.into_iter().find_map(|suit| {
        let (abbreviations, stem): (&[&str], &str) = match suit {
            // A Latin K can only be meant for the Russian К.
            Suit::Red => (&["к", "k", "кр"], "красн"),
            Suit::Yellow => (&["ж"], "желт"),
            Suit::Green => (&["з", "зел"], "зелен"),
        };
        let is_english = word == suit.key() || word == suit.key()[..1];
        let is_russian = abbreviations.contains(&&*word)
            || word.strip_prefix(stem).is_some_and(|ending| ENDINGS.contains(&ending));
        (is_english || is_russian).then_some((suit, is_russian))
    })
}

/// A run of digits, or a run of letters.
#[derive(Debug, Clone)]
struct Token<'a> {
    text: &'a str,
    span: Span,
    is_number: bool,
}

fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    for (at, c) in text.char_indices().filter(|(_, c)| c.is_alphanumeric() || *c == DIAERESIS) {
        let end = at + c.len_utf8();
        let is_number = c.is_ascii_digit();
        match tokens.last_mut() {
            Some(last) if last.span.end == at && last.is_number == is_number => {
                last.span.end = end;
                last.text = &text[last.span.clone()];
            }
            _ => tokens.push(Token { text: &text[at..end], span: at..end, is_number }),
        }
    }
    tokens
}

/// What one line holds. Spans are bytes of that line.
#[derive(Debug, Default)]
pub struct Line {
    pub cards: Vec<WrittenCard>,
    pub problems: Vec<(Span, Diagnostic)>,
    /// Whether the line is plainly meant as cards, however wrong they are.
    pub is_meant_as_cards: bool,
    /// Whether the line has only suits, with gaps between them. A heading above may then give their values.
    pub is_suits_apart: bool,
}

/// Reads a word such as `YRGYRG` as the suits of the values 1, 2, 3, …
fn suits_in_one_word(word: &Token) -> Option<Vec<WrittenCard>> {
    let mut cards = Vec::new();
    for (number, (at, letter)) in (1..).zip(word.text.char_indices()) {
        let start = word.span.start + at;
        let pip = ValueAndSuit { number, suit: suit_of_letter(letter)? };
        cards.push(WrittenCard { pip, span: start..start + letter.len_utf8() });
    }
    (cards.len() >= 3).then_some(cards)
}

fn suit_of_letter(letter: char) -> Option<Suit> {
    suit(letter.encode_utf8(&mut [0; 4])).map(|(suit, _)| suit)
}

/// Whether a word is a row of suits with one slip at most. A word of under five suits may be a heading.
fn is_like_suits(word: &Token) -> bool {
    let letters = word.text.chars().take(100);
    let suits = letters.clone().filter_map(suit_of_letter).count();
    suits >= 5 && suits + 1 >= letters.count()
}

/// Reads tokens such as `Y R G Y R G` as the suits of the values 1, 2, 3, … In a row of six or more, one
/// token that is no suit is reported as a slip.
fn suits_apart(tokens: &[Token]) -> Option<Line> {
    let are_apart = tokens.windows(2).all(|two| two[0].span.end < two[1].span.start);
    if !are_apart || tokens.len() < 3 {
        return None;
    }
    let has_russian = tokens.iter().any(|token| suit(token.text).is_some_and(|(_, is_russian)| is_russian));
    let mut line = Line { is_meant_as_cards: tokens.len() > 3, is_suits_apart: true, ..Line::default() };
    for (number, Token { text, span, .. }) in (1..).zip(tokens) {
        let text_or_green = if has_russian && *text == "3" { "з" } else { text };
        match suit(text_or_green) {
            Some((suit, _)) => {
                line.cards.push(WrittenCard { pip: ValueAndSuit { number, suit }, span: span.clone() })
            }
            None if line.problems.is_empty() && tokens.len() >= 6 => {
                let problem = Diagnostic::new(format!("{} is not a suit", quoted(text))).hint(SUIT_HINT);
                line.problems.push((span.clone(), problem));
            }
            None => return None,
        }
    }
    Some(line)
}

/// Finds the byte at which a row of suits starts, after as many as two numbers that label it.
///
/// A 3 before the suits may be a label or a З. It is a label, unless only reading it as З gives a whole
/// group, which is a multiple of three suits with no slip.
pub fn start_of_suits(text: &str) -> Option<usize> {
    let tokens = tokens(text);
    let numbers = tokens.iter().take(2).take_while(|token| token.is_number).count();
    let starts_suits = |start: &usize| match tokens.split_at(*start) {
        (labels, [word]) => {
            labels.iter().all(|label| label.span.end < word.span.start) && suits_in_one_word(word).is_some()
        }
        (_, rest) => suits_apart(rest).is_some(),
    };
    let starts_whole_group = |start: &usize| {
        let rest = &tokens[*start..];
        rest.len().is_multiple_of(3) && suits_apart(rest).is_some_and(|line| line.problems.is_empty())
    };
    let mut starts = (0..=numbers).rev().filter(starts_suits);
    let start = starts.clone().find(starts_whole_group).or_else(|| starts.next())?;
    Some(tokens[start].span.start)
}

pub fn read_line(text: &str) -> Line {
    let tokens = tokens(text);
    if let Some(line) = suits_apart(&tokens) {
        return line;
    }
    if let [word] = tokens.as_slice()
        && let Some(cards) = suits_in_one_word(word)
    {
        return Line { is_meant_as_cards: cards.len() > 3, cards, ..Line::default() };
    }
    values_with_suits(text, &tokens)
}

/// Reads a line in which each card is a value and a suit, such as `1Y 2R 3G`.
fn values_with_suits(text: &str, tokens: &[Token]) -> Line {
    let mut line = Line::default();
    let mut bare_numbers = Vec::new();
    let mut has_russian = false;
    // This counts the entries that look like cards, whether or not they can be read.
    let mut card_like = 0;
    let mut rest = tokens.iter().peekable();
    while let Some(token) = rest.next() {
        if !token.is_number {
            line.is_meant_as_cards |= is_like_suits(token);
            line.problems.push((token.span.clone(), not_a_card(token.text)));
            continue;
        }
        let touches = |word: &Token| word.span.start == token.span.end;
        let next_word = rest.next_if(|word| !word.is_number && (touches(word) || suit(word.text).is_some()));
        let Some(word) = next_word else {
            if green_card(token).is_some() {
                card_like += 1;
            }
            bare_numbers.push(token);
            continue;
        };
        if word.text.chars().count() == 1 || suit(word.text).is_some() {
            card_like += 1;
        }
        let span = token.span.start..word.span.end;
        match (token.text.parse::<u32>(), suit(word.text)) {
            (Ok(number), Some((suit, is_russian))) => {
                has_russian |= is_russian;
                line.is_meant_as_cards |= touches(word);
                line.cards.push(WrittenCard { pip: ValueAndSuit { number: number as usize, suit }, span });
            }
            _ => line.problems.push((span.clone(), not_a_card(&text[span]))),
        }
    }
    // A line is meant as cards if most of it looks like cards. "Deck 1 к игре" has too few, and
    // "2 red, 2 yellow and 2 green" has only three, whose numbers repeat.
    let entries = line.cards.len() + line.problems.len() + bare_numbers.len();
    let numbers_differ = line.cards.windows(2).all(|two| two[0].pip.number != two[1].pip.number);
    line.is_meant_as_cards |= card_like >= 3 && 2 * card_like > entries && (numbers_differ || card_like > 3);
    line.read_bare_numbers(&bare_numbers, has_russian, entries);
    line
}

fn not_a_card(text: &str) -> Diagnostic {
    Diagnostic::new(format!("{} is not a card", quoted(text)))
        .hint(format!("a card is a value and a suit, as in 4Y; {SUIT_HINT}"))
}

/// The card that a number would be if its last digit, a 3, were the letter З.
fn green_card(token: &Token) -> Option<ValueAndSuit> {
    let number: u32 = token.text.strip_suffix('3')?.parse().ok()?;
    Some(ValueAndSuit { number: number as usize, suit: Suit::Green })
}

impl Line {
    /// Reads the numbers that have no suit after them. Among Russian letters `23` is the card `2З`, unless
    /// the line has so many `entries` that it could be a value 23 that has lost its suit.
    fn read_bare_numbers(&mut self, numbers: &[&Token], has_russian: bool, entries: usize) {
        let greens = numbers.iter().filter_map(|token| green_card(token));
        let held: BTreeSet<usize> =
            self.cards.iter().map(|card| card.pip).chain(greens).map(|pip| pip.number).collect();
        for token in numbers {
            let span = token.span.clone();
            let written = quoted(token.text);
            let could_be_value =
                token.text.parse().is_ok_and(|whole| whole <= entries && !held.contains(&whole));
            match green_card(token) {
                Some(pip) if has_russian && !could_be_value => self.cards.push(WrittenCard { pip, span }),
                Some(pip) => {
                    let message =
                        format!("{written} is ambiguous: it may be {}З, or a value with no suit", pip.number);
                    let hint = format!("write {pip} if it is green; {SUIT_HINT}");
                    self.problems.push((span, Diagnostic::new(message).hint(hint)));
                }
                None => {
                    let problem = Diagnostic::new(format!("{written} has no suit")).hint(SUIT_HINT);
                    self.problems.push((span, problem));
                }
            }
        }
        self.cards.sort_by_key(|card| card.span.start);
    }
}
