//! Reads the value of a cell from the way that it is spelt.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Cell, Row, Value};

const CURRENCY_SIGNS: &str = "$¢£¤¥₩₪₫€₱₴₸₹₺₽₿฿￥";
/// These stand between thousands, and never before decimals.
const GROUP_SPACES: [char; 6] = [' ', '\u{A0}', '\u{202F}', '\u{2009}', '\'', '’'];
/// A longer run of digits, such as a serial number, would lose its last digits.
const MOST_DIGITS: usize = 15;
/// What spreadsheets in some languages write for true and false, beside the English words.
const TRUTHS: [(&str, &str); 8] = [
    ("WAHR", "FALSCH"),
    ("VRAI", "FAUX"),
    ("VERDADERO", "FALSO"),
    ("VERDADEIRO", "FALSO"),
    ("VERO", "FALSO"),
    ("WAAR", "ONWAAR"),
    ("PRAWDA", "FAŁSZ"),
    ("ИСТИНА", "ЛОЖЬ"),
];
const ERRORS: [&str; 10] =
    ["#REF!", "#DIV/0!", "#VALUE!", "#NAME?", "#N/A", "#NUM!", "#NULL!", "#SPILL!", "#CALC!", "#ERROR!"];

#[derive(Debug, PartialEq)]
pub enum NotANumber {
    Words,
    /// It is one number if its mark stands before decimals, and another if between thousands.
    Ambiguous,
}

/// Reads a number such as `+1`, `$1,200.50`, `2,5 €`, `50%` or `1e3`. `decimal_mark` settles a spelling such
/// as `1,200`, and no other.
pub fn number_in(text: &str, decimal_mark: Option<char>) -> Result<f64, NotANumber> {
    match (read(text, '.'), read(text, ',')) {
        (Some(with_point), Some(with_comma)) if with_point != with_comma => match decimal_mark {
            Some(mark) => Ok(if mark == '.' { with_point } else { with_comma }),
            None => Err(NotANumber::Ambiguous),
        },
        (with_point, with_comma) => with_point.or(with_comma).ok_or(NotANumber::Words),
    }
}

pub fn is_numeric(text: &str) -> bool {
    number_in(text, Some('.')).is_ok()
}

/// The decimal mark of whoever wrote `text`, if it is a number that can be read with only one.
fn decimal_mark_of(text: &str) -> Option<char> {
    match (read(text, '.'), read(text, ',')) {
        (Some(_), None) => Some('.'),
        (None, Some(_)) => Some(','),
        _ => None,
    }
}

fn read(text: &str, decimal_mark: char) -> Option<f64> {
    let is_minus = |c: char| matches!(c, '-' | '−' | '–');
    let is_currency = |c: char| CURRENCY_SIGNS.contains(c);
    // Most cells are words or plain digits, and show it at once.
    if text.starts_with(char::is_alphabetic) {
        return None;
    } else if text.len() <= MOST_DIGITS && text.bytes().all(|byte| byte.is_ascii_digit()) {
        return text.parse().ok();
    }
    let start = text.find(|c: char| c.is_ascii_digit() || c == decimal_mark)?;
    let end = text.rfind(|c: char| c.is_ascii_digit()).filter(|last| *last >= start)? + 1;
    let before: Vec<char> = text[..start].chars().filter(|c| !c.is_whitespace()).take(3).collect();
    let after: Vec<char> = text[end..].chars().filter(|c| !c.is_whitespace()).take(2).collect();
    let sign = match before[..] {
        [] => '+',
        [currency] if is_currency(currency) => '+',
        [sign] => sign,
        [currency, sign] | [sign, currency] if is_currency(currency) => sign,
        _ => return None,
    };
    let divisor = match after[..] {
        [] => 1.0,
        ['%'] => 100.0,
        [currency] if is_currency(currency) => 1.0,
        _ => return None,
    };
    let number = unsigned(&text[start..end], decimal_mark)? / divisor;
    if is_minus(sign) { Some(0.0 - number) } else { (sign == '+').then_some(number) }
}

fn unsigned(text: &str, decimal_mark: char) -> Option<f64> {
    let are_digits = |part: &str| part.bytes().all(|byte| byte.is_ascii_digit());
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let exponent = exponent.parse::<i8>().ok().filter(|exponent| exponent.unsigned_abs() < 100)?;
    let (whole, fraction) = digits.split_once(decimal_mark).unwrap_or((digits, ""));
    let other_mark = if decimal_mark == '.' { ',' } else { '.' };
    let groups: Vec<&str> = whole.split(|c| c == other_mark || GROUP_SPACES.contains(&c)).collect();
    let are_thousands = match &groups[..] {
        [_] => true,
        [first, others @ ..] => {
            (1..=3).contains(&first.len())
                && !first.starts_with('0')
                && others.iter().all(|group| group.len() == 3)
        }
        [] => false,
    };
    let whole = groups.concat();
    let is_number = are_thousands && are_digits(&whole) && are_digits(fraction) && whole.len() <= MOST_DIGITS;
    format!("{whole}.{fraction}e{exponent}").parse().ok().filter(|_| is_number)
}

pub fn truth_in(text: &str) -> Option<bool> {
    if text.eq_ignore_ascii_case("true") || TRUTHS.iter().any(|(word, _)| *word == text) {
        return Some(true);
    }
    (text.eq_ignore_ascii_case("false") || TRUTHS.iter().any(|(_, word)| *word == text)).then_some(false)
}

/// Reads `yes` or `no`. They are truths only in a column that holds nothing else.
fn answer_in(text: &str) -> Option<bool> {
    [("yes", true), ("no", false)]
        .into_iter()
        .find(|(word, _)| text.eq_ignore_ascii_case(word))
        .map(|it| it.1)
}

/// Whether this is what a spreadsheet writes for a formula that failed.
pub fn is_error(text: &str) -> bool {
    let is_code = |code: &str| code.len() == 3 && code.parse::<u16>().is_ok();
    ERRORS.contains(&text) || text.strip_prefix("Err:").is_some_and(is_code)
}

/// The one decimal mark that `cells` show. `usual` counts if they show none, and nothing if they show both.
pub fn common_mark<'a>(cells: impl Iterator<Item = &'a Cell>, usual: Option<char>) -> Option<char> {
    let marks: BTreeSet<char> = cells.filter_map(|cell| decimal_mark_of(&cell.text)).collect();
    if marks.len() > 1 { None } else { marks.first().copied().or(usual) }
}

/// Gives a value to the cells that only their column explains: `1,200`, and `yes` and `no`.
pub fn settle_columns(rows: &mut [Row], column_count: usize, usual_mark: Option<char>) {
    for column in 0..column_count {
        let cells = || rows.iter().map(|row| &*row.cells[column]).filter(|cell| !cell.is_empty());
        let decimal_mark = common_mark(cells(), usual_mark);
        let holds_answers = cells().all(|cell| answer_in(&cell.text).is_some());
        for cell in rows.iter_mut().map(|row| &mut row.cells[column]).filter(|it| it.value == Value::Text) {
            let value = if holds_answers {
                answer_in(&cell.text).map(Value::Truth)
            } else if number_in(&cell.text, None) == Err(NotANumber::Ambiguous) {
                number_in(&cell.text, decimal_mark).ok().map(Value::Number)
            } else {
                None
            };
            if let Some(value) = value {
                Arc::make_mut(cell).value = value;
            }
        }
    }
}
