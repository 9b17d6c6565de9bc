//! Applies Excel's number formats, such as `000`, `#,##0.00`, `# ?/?` and `mm:ss`.

mod dates;
mod digits;

use std::cmp::Ordering;

pub use self::dates::Calendar;
pub use self::digits::general;
use super::{Cell, Value};

const LONGEST_CODE: usize = 255;

/// What differs between workbooks, in how they show the same number in the same format.
#[derive(Clone, Copy, Default)]
pub struct Habits {
    pub calendar: Calendar,
    /// In the format `0.##`, Excel shows 3 as `3.`, and LibreOffice as `3`.
    pub drops_bare_point: bool,
}

pub struct Format {
    /// Those for positive numbers, negative numbers and zero, unless they have conditions.
    for_numbers: Vec<Section>,
    for_text: Option<Section>,
}

/// What stands between two semicolons of a format.
#[derive(Default)]
struct Section {
    /// The ways in which a number may compare with a bound, for this section to apply.
    condition: Option<(&'static [Ordering], f64)>,
    /// Whether it names a language other than English.
    is_foreign: bool,
    tokens: Vec<Token>,
}

#[derive(Clone, Copy, PartialEq)]
enum Token {
    Literal(char),
    /// `0`, `#` or `?`.
    Digit(char),
    Point,
    Comma,
    Percent,
    Slash,
    Exponent {
        letter: char,
        shows_plus: bool,
    },
    General,
    /// `@`, which stands for a cell's text.
    Text,
    /// One of `y`, `m`, `d`, `h` and `s`, and how often it is repeated.
    Date(char, usize),
    /// The same in brackets, which counts on past a day, an hour or a minute.
    Elapsed(char, usize),
    /// The words for the morning and the afternoon.
    HalfDay([&'static str; 2]),
}

impl Format {
    /// Returns `None` for a code that trikit does not know how to apply.
    pub fn parse(code: &str) -> Option<Self> {
        let mut sections = vec![Section::default()];
        let mut rest =
            Some(if code.is_empty() { "General" } else { code }).filter(|_| code.len() <= LONGEST_CODE)?;
        while !rest.is_empty() {
            rest = match rest.strip_prefix(';') {
                Some(rest) => {
                    sections.push(Section::default());
                    rest
                }
                None => sections.last_mut()?.read_next(rest)?,
            };
        }
        // A format that repeats a long text many times would fill the memory.
        if sections.last()?.tokens.iter().filter(|token| **token == Token::Text).count() > 2 {
            return None;
        }
        let is_for_text = sections.len() > 3 || sections.last()?.tokens.contains(&Token::Text);
        let for_text = sections.pop_if(|_| is_for_text);
        Some(Self { for_numbers: sections, for_text })
    }

    /// Returns the cell that shows `number`, or `None` if the format has no way to.
    pub fn show(&self, number: f64, habits: Habits) -> Option<Cell> {
        let Some((section, needs_minus)) = self.section_for(number) else {
            return Some(Cell::showing(&general(number), Value::Number(number)));
        };
        if section.tokens.iter().any(|token| matches!(token, Token::Date(..) | Token::Elapsed(..))) {
            return dates::show(section, number, needs_minus, habits.calendar);
        }
        let (text, is_zero) = digits::write(&section.tokens, number.abs(), habits)?;
        let sign = if needs_minus && !is_zero && !text.is_empty() { "-" } else { "" };
        Some(Cell::showing(&format!("{sign}{}", text.trim_start()), Value::Number(number)))
    }

    /// Returns what a cell of `text` shows, if the format changes it.
    pub fn show_text(&self, text: &str) -> Option<String> {
        let tokens = &self.for_text.as_ref().filter(|section| section.tokens != [Token::Text])?.tokens;
        let write = |token: &Token| if *token == Token::Text { text.to_owned() } else { token.literal() };
        Some(tokens.iter().map(write).collect())
    }

    /// The section that applies, and whether a minus goes before it. One that is only for negative numbers
    /// brings its own sign.
    fn section_for(&self, number: f64) -> Option<(&Section, bool)> {
        let count = self.for_numbers.len();
        let has_conditions = self.for_numbers.iter().any(|section| section.condition.is_some());
        for (index, section) in self.for_numbers.iter().enumerate() {
            let usual: Option<(&[Ordering], f64)> = match (index, count) {
                (0, 2) => Some((&[Ordering::Greater, Ordering::Equal], 0.0)),
                (0, 3) => Some((&[Ordering::Greater], 0.0)),
                (1, 3) => Some((&[Ordering::Less], 0.0)),
                _ => None,
            };
            let is_only_for_negatives = match section.condition.or(usual) {
                Some((orderings, bound)) if !orderings.contains(&number.partial_cmp(&bound)?) => continue,
                Some((orderings, bound)) => {
                    !orderings.contains(&Ordering::Greater)
                        && (bound < 0.0 || orderings == [Ordering::Less] && bound == 0.0)
                }
                None => index == 1 && !has_conditions,
            };
            return Some((section, number < 0.0 && !is_only_for_negatives));
        }
        None
    }
}

impl Section {
    /// Reads what `code` starts with, and returns the rest.
    fn read_next<'a>(&mut self, code: &'a str) -> Option<&'a str> {
        const WORDS: [(&str, Token); 3] = [
            ("General", Token::General),
            ("AM/PM", Token::HalfDay(["AM", "PM"])),
            ("A/P", Token::HalfDay(["A", "P"])),
        ];
        for (word, token) in WORDS {
            if code.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word)) {
                self.tokens.push(token);
                return Some(&code[word.len()..]);
            }
        }
        let mut chars = code.chars();
        let first = chars.next()?;
        let token = match first.to_ascii_lowercase() {
            '"' => {
                let (text, rest) = chars.as_str().split_once('"')?;
                self.tokens.extend(text.chars().map(Token::Literal));
                return Some(rest);
            }
            '[' => {
                let (inside, rest) = chars.as_str().split_once(']')?;
                return self.read_bracket(inside).map(|()| rest);
            }
            // These pad the cell with the next character or with its width, and print nothing on a card.
            '_' | '*' => return chars.next().map(|_| chars.as_str()),
            letter @ ('y' | 'm' | 'd' | 'h' | 's') => {
                let rest = code.trim_start_matches([letter, letter.to_ascii_uppercase()]);
                self.tokens.push(Token::Date(letter, code.len() - rest.len()));
                return Some(rest);
            }
            'e' if chars.as_str().starts_with(['+', '-']) => {
                Token::Exponent { letter: first, shows_plus: chars.next() == Some('+') }
            }
            // These stand for the years and weekdays of other calendars.
            'b' | 'e' | 'g' | 'n' => return None,
            'a' if chars.as_str().starts_with(['a', 'A']) => return None,
            '\\' => Token::Literal(chars.next()?),
            '0' | '#' | '?' => Token::Digit(first),
            '.' => Token::Point,
            ',' => Token::Comma,
            '%' => Token::Percent,
            '/' => Token::Slash,
            '@' => Token::Text,
            _ => Token::Literal(first),
        };
        self.tokens.push(token);
        Some(chars.as_str())
    }

    /// Reads a currency and language such as `[$€-407]`, a condition, elapsed time or a colour.
    fn read_bracket(&mut self, inside: &str) -> Option<()> {
        use Ordering::{Equal, Greater, Less};
        const COMPARISONS: [(&str, &[Ordering]); 6] = [
            ("<=", &[Less, Equal]),
            (">=", &[Greater, Equal]),
            ("<>", &[Less, Greater]),
            ("<", &[Less]),
            (">", &[Greater]),
            ("=", &[Equal]),
        ];
        const COLORS: [&str; 9] =
            ["black", "blue", "cyan", "green", "magenta", "red", "white", "yellow", "color"];
        let lowered = inside.to_ascii_lowercase();
        let letter = lowered.chars().next()?;
        if let Some(currency) = inside.strip_prefix('$') {
            let (sign, language) = currency.split_once('-').unwrap_or((currency, "en"));
            self.tokens.extend(sign.chars().map(Token::Literal));
            // The numbers of all kinds of English end in 09. The system's own formats come spelt out.
            let language = language.to_ascii_lowercase();
            self.is_foreign = !language.ends_with("09")
                && !["en", "x-sys", "f400", "f800"].iter().any(|it| language.starts_with(it));
        } else if let Some((sign, orderings)) = COMPARISONS.iter().find(|(sign, _)| inside.starts_with(sign))
        {
            self.condition = Some((orderings, inside[sign.len()..].trim().parse().ok()?));
        } else if "hms".contains(letter) && lowered.chars().all(|other| other == letter) {
            self.tokens.push(Token::Elapsed(letter, inside.len()));
        } else if !COLORS.iter().any(|color| lowered.starts_with(color)) {
            return None;
        }
        Some(())
    }
}

impl Token {
    fn is_digit(&self) -> bool {
        matches!(self, Self::Digit(_))
    }

    /// What it prints where it has no other meaning.
    fn literal(&self) -> String {
        match self {
            Self::Literal(character) | Self::Digit(character) | Self::Exponent { letter: character, .. } => {
                character.to_string()
            }
            Self::Point => ".".into(),
            Self::Comma => ",".into(),
            Self::Percent => "%".into(),
            Self::Slash => "/".into(),
            _ => String::new(),
        }
    }
}
