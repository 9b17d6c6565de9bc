//! Holds a cell, which has a value and a look.

use super::spelling;
use crate::text::markdown::Emphasis;

/// A stretch of a cell's text that has one style.
pub type Run = (String, Emphasis);

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Cell {
    /// The text that the cell shows, without spaces at its ends. Its lines end in `\n`.
    pub text: String,
    /// The same text with its styles. It is empty unless some of the text has a style.
    pub runs: Vec<Run>,
    pub value: Value,
    /// Whether it is a date that the file leaves to each computer to write.
    pub has_system_date: bool,
}

/// What sums, comparisons and conditions see in a cell.
#[derive(Debug, Clone, Default, PartialEq)]
pub enum Value {
    /// The cell's own text, which may be empty.
    #[default]
    Text,
    Number(f64),
    Truth(bool),
    /// A day, and perhaps a time of it, as ISO 8601 writes them.
    Date(String),
    /// The cell cannot be used. `cause` goes on from "cell B2".
    Fault {
        cause: String,
        cure: &'static str,
    },
    /// The cell is a formula whose result the workbook does not hold.
    Uncalculated,
}

impl Cell {
    pub(super) fn showing(text: &str, value: Value) -> Self {
        Self { text: with_line_feeds(text.trim()), value, ..Self::default() }
    }

    /// A cell of which only the text is known. Its spelling decides its value.
    pub fn typed(text: &str) -> Self {
        let text = text.trim();
        if spelling::is_error(text) {
            return Self::error(text);
        }
        // Leading zeros mark a code, such as the colour 000000, which must not count as false.
        let is_code = matches!(text.as_bytes(), [b'0', b'0'..=b'9', ..]);
        let number = spelling::number_in(text, None).ok().filter(|_| !is_code);
        let value = number.map(Value::Number).or_else(|| spelling::truth_in(text).map(Value::Truth));
        Self::showing(text, value.unwrap_or_default())
    }

    /// A cell of text in several styles.
    pub(super) fn styled(mut runs: Vec<Run>) -> Self {
        runs.dedup_by(|(text, emphasis), (earlier_text, earlier)| {
            let is_alike = emphasis == earlier;
            if is_alike {
                earlier_text.push_str(text);
            }
            is_alike
        });
        let has_words = |(text, _): &Run| !text.trim().is_empty();
        runs.truncate(runs.iter().rposition(has_words).map_or(0, |last| last + 1));
        runs.drain(..runs.iter().position(has_words).unwrap_or(0));
        let last = runs.len().saturating_sub(1);
        for (index, (text, _)) in runs.iter_mut().enumerate() {
            let trimmed = if index == 0 { text.trim_start() } else { text.as_str() };
            *text = with_line_feeds(if index == last { trimmed.trim_end() } else { trimmed });
        }
        let mut cell = Self::typed(&String::from_iter(runs.iter().map(|(text, _)| text.as_str())));
        // Ten squared is not the number 102.
        if runs.len() > 1 && runs.iter().any(|(_, emphasis)| emphasis.superscript || emphasis.subscript) {
            cell.value = Value::Text;
        }
        if runs.iter().any(|(_, emphasis)| *emphasis != Emphasis::default()) {
            cell.runs = runs;
        }
        cell
    }

    pub(super) fn error(shown: &str) -> Self {
        let cause = format!("shows the error {}", crate::diagnostic::quoted(shown));
        Self::showing(shown, Value::Fault { cause, cure: "mend its formula, or empty the cell" })
    }

    pub(super) fn uncalculated() -> Self {
        Self::showing("=", Value::Uncalculated)
    }

    /// Applies the style of the whole cell. Bold, italics and underlining that all of its text has are the
    /// sheet's decoration, and are left to the template. The other styles change what a text says.
    pub(super) fn in_font(mut self, font: Emphasis) -> Self {
        if self.runs.is_empty() {
            if font.struck || font.superscript || font.subscript {
                self.runs.push((self.text.clone(), font));
            } else {
                return self;
            }
        }
        let is_on_all = |has: fn(&Emphasis) -> bool| has(&font) && self.runs.iter().all(|(_, own)| has(own));
        let all_bold = is_on_all(|emphasis| emphasis.bold);
        let all_italic = is_on_all(|emphasis| emphasis.italic);
        let all_underlined = is_on_all(|emphasis| emphasis.underlined);
        for (_, emphasis) in &mut self.runs {
            emphasis.bold &= !all_bold;
            emphasis.italic &= !all_italic;
            emphasis.underlined &= !all_underlined;
        }
        if self.text.is_empty() || self.runs.iter().all(|(_, emphasis)| *emphasis == Emphasis::default()) {
            self.runs.clear();
        }
        self
    }

    /// Whether it holds nothing. A number that its format hides is still there.
    pub fn is_empty(&self) -> bool {
        self.text.is_empty() && self.value == Value::Text
    }

    pub fn number(&self) -> Option<f64> {
        match self.value {
            Value::Number(number) => Some(number),
            _ => None,
        }
    }

    /// Whether it holds words, and not a number, a truth or a fault.
    pub(super) fn has_words(&self) -> bool {
        self.value == Value::Text && !self.text.is_empty() && !spelling::is_numeric(&self.text)
    }
}

fn with_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}
