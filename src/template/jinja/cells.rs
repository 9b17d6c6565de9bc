//! Lets MiniJinja work with cells, which print their look and compute with their value.
//!
//! A cell of plain text or a plain whole number is one of MiniJinja's own values. Any other is an object, which
//! the filters here convert. The module `rewrite` puts them where they are needed.

use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use minijinja::value::{Object, ObjectRepr, Rest, ValueKind};
use minijinja::{Environment, Error, State, Value};

use super::{check_length, refusal};
use crate::diagnostic::quoted;
use crate::table::{self, Cell, NotANumber, Run, is_numeric, number_in};
use crate::template::{markdown, signs};

impl Object for Cell {
    fn repr(self: &Arc<Self>) -> ObjectRepr {
        ObjectRepr::Plain
    }

    fn is_true(self: &Arc<Self>) -> bool {
        match self.value {
            table::Value::Number(number) => number != 0.0,
            table::Value::Truth(truth) => truth,
            _ => !self.text.is_empty(),
        }
    }

    fn render(self: &Arc<Self>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// What a template gets for a cell. A faulty one fails only when it is used, and `place` names it then.
pub fn value_of(cell: &Arc<Cell>, place: impl FnOnce() -> String) -> Value {
    match &cell.value {
        table::Value::Fault { cause, cure } => refusal(format!("cell {} {cause}", place()), cure).into(),
        _ if !cell.runs.is_empty() => Value::from_dyn_object(cell.clone()),
        table::Value::Text => cell.text.as_str().into(),
        table::Value::Number(number)
            if (*number as i64).to_string() == cell.text && number.fract() == 0.0 =>
        {
            Value::from(*number as i64)
        }
        _ => Value::from_dyn_object(cell.clone()),
    }
}

pub fn add_to(environment: &mut Environment) {
    environment.add_filter("number", number);
    environment.add_filter("markdown", |text: Value| {
        Value::from_safe_string(match styled(&text) {
            Some(cell) => flow_text_of_runs(&cell.runs, true),
            None => markdown::to_flow_text(&plain_text(&text)),
        })
    });
    environment.add_filter("_text", text);
    environment.add_filter("_value", |state: &State, input: Value| each(state, input, |it| Ok(value(it))));
    environment.add_filter("_number", operand);
    environment.add_filter("_numbers", |state: &State, input: Value| {
        each(state, input, |item| if is_blank(&item) { Ok(Value::UNDEFINED) } else { operand(item) })
    });
    environment.add_filter("_item", item);
    environment.add_filter("_join", joined);
    environment.add_filter("_restyled", restyled);

    environment.add_test("in", is_in);
    for name in ["eq", "equalto", "=="] {
        environment.add_test(name, |a: Value, b: Value| are_equal(&a, &b));
    }
    for name in ["ne", "!="] {
        environment.add_test(name, |a: Value, b: Value| are_equal(&a, &b).map(|are_equal| !are_equal));
    }
    let mut add_order = |names: &[&'static str], holds: fn(Ordering) -> bool| {
        for name in names {
            environment.add_test(*name, move |a: Value, b: Value| order(&a, &b).map(holds));
        }
    };
    add_order(&["lt", "lessthan", "<"], Ordering::is_lt);
    add_order(&["le", "<="], Ordering::is_le);
    add_order(&["gt", "greaterthan", ">"], Ordering::is_gt);
    add_order(&["ge", ">="], Ordering::is_ge);
}

fn cell(value: &Value) -> Option<&Cell> {
    value.downcast_object_ref()
}

fn styled(value: &Value) -> Option<&Cell> {
    cell(value).filter(|cell| !cell.runs.is_empty())
}

fn is_blank(value: &Value) -> bool {
    value.is_undefined() || value.is_none() || value.as_str().is_some_and(|text| text.trim().is_empty())
}

fn is_list(value: &Value) -> bool {
    matches!(value.kind(), ValueKind::Seq | ValueKind::Iterable | ValueKind::Map)
}

/// A value as text without XML escapes. What a block has captured has been escaped already.
///
/// MiniJinja itself would print 3 × 1.0 as `3.0`, and 0.1 + 0.2 with seventeen digits.
pub fn plain_text(value: &Value) -> String {
    if value.is_none() || value.is_undefined() {
        String::new()
    } else if value.is_number()
        && !value.is_integer()
        && let Ok(number) = f64::try_from(value.clone())
    {
        ((number * 1e9).round() / 1e9 + 0.0).to_string()
    } else if value.is_safe() {
        signs::unescaped(&value.to_string()).into_owned()
    } else {
        value.to_string()
    }
}

/// A value as it is written into a filled part: escaped, and with the signs for its styles.
pub fn flow_text(value: &Value) -> String {
    match styled(value) {
        Some(cell) => flow_text_of_runs(&cell.runs, false),
        None if value.is_safe() => value.to_string(),
        None => signs::escaped(&plain_text(value)),
    }
}

fn flow_text_of_runs(runs: &[Run], is_markdown: bool) -> String {
    let runs = Vec::from_iter(runs.iter().map(|(text, emphasis)| (text.as_str(), *emphasis)));
    markdown::runs_to_flow_text(&runs, is_markdown)
}

/// The look of a cell or a number. Anything else stays as it is.
fn text(input: Value) -> Value {
    if cell(&input).is_some() || input.is_number() { plain_text(&input).into() } else { input }
}

/// The value of a cell. Anything else stays as it is.
fn value(input: Value) -> Value {
    let Some(cell) = cell(&input) else { return input };
    match &cell.value {
        table::Value::Number(number) => whole_if_possible(*number),
        table::Value::Truth(truth) => Value::from(*truth),
        table::Value::Date(date) => date.as_str().into(),
        _ => cell.text.as_str().into(),
    }
}

/// MiniJinja repeats and counts only with whole numbers.
fn whole_if_possible(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < 1e15 { Value::from(number as i64) } else { number.into() }
}

/// Converts a value, or each item of a list.
fn each(state: &State, input: Value, convert: fn(Value) -> Result<Value, Error>) -> Result<Value, Error> {
    if !matches!(input.kind(), ValueKind::Seq | ValueKind::Iterable) {
        return convert(input);
    }
    let items = input.try_iter()?.map(|item| state.consume_fuel(1).and_then(|()| convert(item)));
    items.collect::<Result<Vec<_>, _>>().map(Value::from)
}

/// The number that a value stands for, or `None` if it is empty. A text is an error.
pub fn number_of(input: &Value) -> Result<Option<f64>, Error> {
    if is_blank(input) {
        return Ok(None);
    }
    let plain = value(input.clone());
    let spelt = match plain.kind() {
        ValueKind::Number => return f64::try_from(plain).map(Some),
        ValueKind::Bool => return Ok(Some(plain.is_true().into())),
        ValueKind::String if cell(input).is_none() => number_in(plain_text(input).trim(), None),
        _ => Err(NotANumber::Words),
    };
    spelt.map(Some).map_err(|cause| {
        let shown = quoted(&plain_text(input));
        match cause {
            NotANumber::Words => refusal(
                format!("{shown} is not a number"),
                "write it in digits, such as 3 or 2.5. Or test for it first, as in cost != 'X' and cost > 2. \
                To join texts, write a ~ b",
            ),
            NotANumber::Ambiguous => refusal(
                format!(
                    "{shown} is not clearly one number: its mark may stand for decimals or for thousands"
                ),
                "leave out a mark for thousands, or give decimals other than three digits",
            ),
        }
    })
}

/// Converts what an operator computes with.
fn operand(input: Value) -> Result<Value, Error> {
    if input.is_number() || is_list(&input) {
        return Ok(input);
    }
    number_of(&input)?.map(whole_if_possible).ok_or_else(|| {
        refusal(
            "this computes with an empty cell",
            "fill the cell, or count it as 0 with `| number`, as in (cost | number)",
        )
    })
}

/// The filter `number`. To it an empty cell is 0, and `50%` is 50.
fn number(input: Value) -> Result<Value, Error> {
    let number = number_of(&input)?.unwrap_or(0.0);
    let is_percentage = plain_text(&input).trim_end().ends_with('%');
    Ok(whole_if_possible(if is_percentage { (number * 1e11).round() / 1e9 } else { number }))
}

/// A cell equals the text that it shows, and the number or truth that it stands for.
fn are_equal(a: &Value, b: &Value) -> Result<bool, Error> {
    if is_blank(a) || is_blank(b) {
        return Ok(is_blank(a) && is_blank(b));
    }
    let [value_a, value_b] = [a, b].map(|side| value(side.clone()));
    if value_a == value_b || (a.as_str().is_some() || b.as_str().is_some()) && plain_text(a) == plain_text(b)
    {
        return Ok(true);
    }
    // A text such as `007` may spell the number on the other side.
    let spells = |text: &Value, other: &Value| text.as_str().is_some_and(is_numeric) && other.is_number();
    let is_fraction = |side: &Value| side.is_number() && !side.is_integer();
    let needs_rounding =
        value_a.is_number() && value_b.is_number() && (is_fraction(&value_a) || is_fraction(&value_b));
    Ok((spells(a, &value_b) || spells(b, &value_a) || needs_rounding) && order(a, b)?.is_eq())
}

/// An empty cell is less than anything. Two texts have an order, but a text and a number have none.
fn order(a: &Value, b: &Value) -> Result<Ordering, Error> {
    if is_blank(a) || is_blank(b) {
        return Ok(is_blank(b).cmp(&is_blank(a)));
    }
    let [value_a, value_b] = [a, b].map(|side| value(side.clone()));
    let is_words = |side: &Value| side.as_str().is_some_and(|text| !is_numeric(text));
    if (is_words(&value_a) && is_words(&value_b)) || (is_list(a) && is_list(b)) {
        return Ok(value_a.cmp(&value_b));
    }
    let a = number_of(a)?.unwrap_or(0.0);
    let b = number_of(b)?.unwrap_or(0.0);
    // As in a spreadsheet, 0.1 + 0.2 is 0.3.
    Ok(if (a - b).abs() <= 1e-15 * a.abs() { Ordering::Equal } else { a.total_cmp(&b) })
}

fn is_in(state: &State, part: Value, whole: Value) -> Result<bool, Error> {
    if !is_list(&whole) {
        return Ok(!whole.is_undefined() && plain_text(&whole).contains(&plain_text(&part)));
    }
    for item in whole.try_iter()? {
        state.consume_fuel(1)?;
        if are_equal(&part, &item)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Looks a cell up by its value, or else by its look.
fn item(container: Value, key: Value) -> Result<Value, Error> {
    let found = container.get_item(&value(key.clone()))?;
    if found.is_undefined() { container.get_item(&text(key)) } else { Ok(found) }
}

/// The operator `~`, which keeps the styles of both sides.
fn joined(a: Value, b: Value) -> Result<Value, Error> {
    let text = plain_text(&a) + &plain_text(&b);
    check_length(text.len())?;
    if a.is_safe() || b.is_safe() {
        let flow = flow_text(&a) + &flow_text(&b);
        return check_length(flow.len()).map(|()| Value::from_safe_string(flow));
    }
    if styled(&a).is_none() && styled(&b).is_none() {
        return Ok(text.into());
    }
    let runs = |side| {
        styled(side).map_or_else(|| vec![(plain_text(side), Default::default())], |it| it.runs.clone())
    };
    Ok(Value::from_object(Cell { text, runs: [runs(&a), runs(&b)].concat(), ..Cell::default() }))
}

/// Applies a filter that changes letters, such as `upper`, and keeps a cell's styles.
fn restyled(state: &mut State, input: Value, filter: &str, arguments: Rest<Value>) -> Result<Value, Error> {
    let mut apply = |input: Value| state.apply_filter(filter, &[&[input], &arguments[..]].concat());
    let changed = apply(text(input.clone()))?;
    let Some(cell) = styled(&input) else { return Ok(changed) };
    // Each run ends where the changed text parts from what the filter makes of the text up to there.
    let whole = changed.to_string();
    let mut runs = Vec::new();
    let mut so_far = String::new();
    let mut start = 0;
    for (words, emphasis) in &cell.runs {
        so_far += words;
        let prefix = apply(so_far.as_str().into())?.to_string();
        let shared = prefix.bytes().zip(whole.bytes()).take_while(|(a, b)| a == b).count();
        let end = whole.floor_char_boundary(shared).max(start);
        runs.push((whole[start..end].to_owned(), *emphasis));
        start = end;
    }
    Ok(Value::from_object(Cell { text: whole, runs, ..Cell::default() }))
}
