//! Cards as people type them: `4Y`, `40y`, `4 Ж`, and `43` for `4З`.

use super::quoted;
use crate::diagnostic::Diagnostic;
use crate::threefold::kit::Suit;
use crate::threefold::kit::tables::{Pip, Span, WrittenCard};

pub const SUIT_HINT: &str = "the suits are R, Y and G, or К, Ж and З";

/// Soft hyphens, zero-width spaces and direction marks, which come along with pasted text.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{202A}'..='\u{202E}' | '\u{2060}')
}

/// In lower case, with ё as е, and without what cannot be seen.
pub fn folded(word: &str) -> String {
    let letters = word.chars().filter(|c| !is_invisible(*c) && *c != '\u{308}').flat_map(char::to_lowercase);
    letters.map(|c| if c == 'ё' { 'е' } else { c }).collect()
}

/// A suit, by its letter or its name, and whether that is Russian. A Latin K can only be meant for К.
pub fn suit(word: &str) -> Option<(Suit, bool)> {
    const ENDINGS: [&str; 6] = ["", "ый", "ая", "ое", "ые", "ой"];
    const RUSSIAN: [(&[&str], &str); 3] =
        [(&["к", "k", "кр"], "красн"), (&["ж"], "желт"), (&["з", "зел"], "зелен")];
    let word = folded(word);
    Suit::ALL.into_iter().zip(RUSSIAN).find_map(|(suit, (short, stem))| {
        let is_english = word == suit.key() || word == suit.key()[..1];
        let is_russian =
            short.contains(&&*word) || word.strip_prefix(stem).is_some_and(|end| ENDINGS.contains(&end));
        (is_english || is_russian).then_some((suit, is_russian))
    })
}

/// A run of digits, or of letters. All else parts them.
#[derive(Debug, Clone)]
struct Token<'a> {
    text: &'a str,
    span: Span,
    is_number: bool,
}

fn tokens(text: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    for (at, c) in text.char_indices().filter(|(_, c)| c.is_alphanumeric() || *c == '\u{308}') {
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
    /// Whether it has suits alone, which a row of values above it may number.
    pub is_suits_apart: bool,
}

/// The suits of values 1, 2, 3, … in one word: `YRGYRG`.
fn suit_row(word: &Token) -> Option<Vec<WrittenCard>> {
    let card = |(number, (at, letter)): (usize, (usize, char))| {
        let span = at..at + letter.len_utf8();
        let (suit, _) = suit(&word.text[span.clone()])?;
        Some(WrittenCard {
            pip: Pip { number, suit },
            span: word.span.start + at..word.span.start + span.end,
        })
    };
    (1..).zip(word.text.char_indices()).map(card).collect::<Option<Vec<_>>>().filter(|cards| cards.len() >= 3)
}

/// Whether a word is a row of suits, perhaps with one slip. Three letters may be a heading.
fn is_like_suit_row(word: &Token) -> bool {
    let letters = word.text.chars().count();
    let suits = word.text.chars().take(100).filter(|c| suit(c.encode_utf8(&mut [0; 4])).is_some()).count();
    suits >= 5 && suits + 1 >= letters.min(100)
}

/// The suits of values 1, 2, 3, … apart, as cells of a row: `Y R G Y R G`. A longer row may have one slip.
fn spaced_suits(tokens: &[Token]) -> Option<Line> {
    let has_russian = tokens.iter().any(|token| suit(token.text).is_some_and(|(_, is_russian)| is_russian));
    let mut line = Line { is_meant_as_cards: tokens.len() > 3, is_suits_apart: true, ..Line::default() };
    for (number, Token { text, span, .. }) in (1..).zip(tokens) {
        match suit(text).map(|(suit, _)| suit).or((has_russian && *text == "3").then_some(Suit::Green)) {
            Some(suit) => line.cards.push(WrittenCard { pip: Pip { number, suit }, span: span.clone() }),
            None if line.problems.is_empty() && tokens.len() >= 6 => {
                let problem = Diagnostic::new(format!("{} is not a suit", quoted(text))).hint(SUIT_HINT);
                line.problems.push((span.clone(), problem));
            }
            None => return None,
        }
    }
    let are_apart = tokens.windows(2).all(|two| two[0].span.end < two[1].span.start);
    (are_apart && tokens.len() >= 3).then_some(line)
}

/// Where a row of suits starts, after as many as two numbers. A 3 before them may be a З, so whole groups win.
pub fn start_of_suits(text: &str) -> Option<usize> {
    let tokens = tokens(text);
    let numbers = tokens.iter().take(2).take_while(|token| token.is_number).count();
    let is_row = |skipped: &usize| match &tokens[*skipped..] {
        [word] => {
            tokens[..*skipped].iter().all(|it| it.span.end < word.span.start) && suit_row(word).is_some()
        }
        rest => spaced_suits(rest).is_some(),
    };
    let starts = (0..=numbers).rev().filter(is_row);
    let is_whole = |skipped: usize| {
        let rest = &tokens[skipped..];
        rest.len().is_multiple_of(3) && spaced_suits(rest).is_some_and(|line| line.problems.is_empty())
    };
    starts.min_by_key(|skipped| !is_whole(*skipped)).map(|skipped| tokens[skipped].span.start)
}

pub fn read_line(text: &str) -> Line {
    let tokens = tokens(text);
    if let Some(line) = spaced_suits(&tokens) {
        return line;
    }
    if let [word] = tokens.as_slice()
        && let Some(cards) = suit_row(word)
    {
        return Line { is_meant_as_cards: cards.len() > 3, cards, ..Line::default() };
    }
    let mut line = Line::default();
    let mut bare_numbers = Vec::new();
    let mut has_russian = false;
    let mut card_like = 0;
    let mut rest = tokens.iter().peekable();
    while let Some(token) = rest.next() {
        if !token.is_number {
            line.is_meant_as_cards |= is_like_suit_row(token);
            line.problems.push((token.span.clone(), not_a_card(token.text)));
            continue;
        }
        let touches = |word: &Token| word.span.start == token.span.end;
        let Some(word) = rest.next_if(|word| !word.is_number && (touches(word) || suit(word.text).is_some()))
        else {
            card_like += usize::from(green_card(token).is_some());
            bare_numbers.push(token);
            continue;
        };
        let span = token.span.start..word.span.end;
        let is_letter = word.text.chars().count() == 1;
        card_like += usize::from(is_letter || suit(word.text).is_some());
        match (token.text.parse::<u32>(), suit(word.text)) {
            (Ok(number), Some((suit, is_russian))) => {
                has_russian |= is_russian;
                line.is_meant_as_cards |= touches(word);
                line.cards.push(WrittenCard { pip: Pip { number: number as usize, suit }, span });
            }
            _ => line.problems.push((span.clone(), not_a_card(&text[span]))),
        }
    }
    // "Deck 1 к игре" and "2 red, 2 yellow and 2 green" are headings; a line that is mostly card-like is not.
    let pieces = line.cards.len() + line.problems.len() + bare_numbers.len();
    let numbers_differ = line.cards.windows(2).all(|two| two[0].pip.number != two[1].pip.number);
    line.is_meant_as_cards |= card_like >= 3 && 2 * card_like > pieces && (numbers_differ || card_like > 3);
    line.read_bare_numbers(&bare_numbers, has_russian, pieces);
    line
}

fn not_a_card(text: &str) -> Diagnostic {
    Diagnostic::new(format!("{} is not a card", quoted(text)))
        .hint(format!("a card is a value and a suit, as in 4Y; {SUIT_HINT}"))
}

/// The card that a number would be if its last digit, a 3, were the letter З.
fn green_card(token: &Token) -> Option<Pip> {
    let number: u32 = token.text.strip_suffix('3')?.parse().ok()?;
    Some(Pip { number: number as usize, suit: Suit::Green })
}

impl Line {
    /// `23` is `2З` among Russian letters, unless it could be a value 23 that has lost its suit.
    fn read_bare_numbers(&mut self, numbers: &[&Token], has_russian: bool, size: usize) {
        let greens = numbers.iter().filter_map(|token| green_card(token));
        let held: std::collections::BTreeSet<usize> =
            self.cards.iter().map(|card| card.pip).chain(greens).map(|pip| pip.number).collect();
        for token in numbers {
            let span = token.span.clone();
            let written = quoted(token.text);
            let could_be_value =
                token.text.parse().is_ok_and(|whole| whole <= size && !held.contains(&whole));
            match green_card(token) {
                Some(pip) if has_russian && !could_be_value => self.cards.push(WrittenCard { pip, span }),
                Some(pip) => {
                    let message =
                        format!("{written} is ambiguous: it may be {}З, or a value with no suit", pip.number);
                    let hint = format!("write {pip} if it is green; {SUIT_HINT}");
                    self.problems.push((span, Diagnostic::new(message).hint(hint)));
                }
                None => self
                    .problems
                    .push((span, Diagnostic::new(format!("{written} has no suit")).hint(SUIT_HINT))),
            }
        }
        self.cards.sort_by_key(|card| card.span.start);
    }
}
