//! MiniJinja as templates have it: bounded, with every value written as text.

use std::sync::Arc;

use minijinja::value::ValueKind;
use minijinja::{AutoEscape, Environment, Error, ErrorKind, State, Template, Value};

use super::record::{ITSELF, Record};
use super::{markdown, signs, values};
use crate::diagnostic::{Diagnostic, Result, quoted};

/// About how many steps one part may take.
const FUEL: u64 = 100_000;
pub const MOST_COPIES: usize = 1000;
const LONGEST_VALUE: usize = 100_000;
/// Parts the message of one of our own errors from its hint.
const HINT: char = '\n';

pub fn environment() -> Environment<'static> {
    let mut environment = Environment::new();
    environment.set_fuel(Some(FUEL));
    environment.set_recursion_limit(100);
    environment.set_auto_escape_callback(|_| AutoEscape::Html);
    environment.set_formatter(|output, state, value| {
        let text = text_of(state, value);
        Ok(output.write_str(&if value.is_safe() { text } else { signs::escaped(&text) })?)
    });
    // The first would let a cell become markup, and the others let a value grow at will.
    for filter in ["safe", "escape", "e", "indent", "batch", "slice", "pprint"] {
        environment.remove_filter(filter);
    }
    for function in ["namespace", "debug"] {
        environment.remove_global(function);
    }
    environment.add_filter("replace", |state: &State, text: Value, old: String, new: String| {
        let text = plain_text(state, &text);
        within_bounds(text.len() + text.matches(&old).count().saturating_mul(new.len()))
            .map(|()| text.replace(&old, &new))
    });
    environment.add_filter("number", number);
    environment.add_filter("markdown", |state: &State, text: Value| {
        Value::from_safe_string(markdown::marked(&plain_text(state, &text)))
    });
    environment.add_filter("_bounded", |value: Value| {
        let items = value
            .try_iter()
            .into_iter()
            .flatten()
            .take(LONGEST_VALUE + 1)
            .filter(|_| value.as_str().is_none());
        let length =
            value.as_str().map_or_else(|| items.map(|item| 1 + item.len().unwrap_or(0)).sum(), str::len);
        within_bounds(length).map(|()| value.clone())
    });
    environment.add_filter("_copies", copies);
    environment.add_filter("_as", |state: &State, value: Value, name: &str| {
        values::checked(name, &plain_text(state, &value))
    });
    environment.add_filter("_fitted", values::fitted);
    environment
}

pub fn refusal(message: impl AsRef<str>, hint: &str) -> Error {
    Error::new(ErrorKind::InvalidOperation, format!("{}{HINT}{hint}", message.as_ref()))
}

fn within_bounds(length: usize) -> Result<(), Error> {
    let message = || format!("this value expands to more than {LONGEST_VALUE} characters");
    if length > LONGEST_VALUE { Err(refusal(message(), "make it shorter")) } else { Ok(()) }
}

/// MiniJinja would print 3 × 1.0 as `3.0`, and 0.1 + 0.2 with seventeen digits.
fn text_of(state: &State, value: &Value) -> String {
    match (value.kind(), f64::try_from(value.clone())) {
        (ValueKind::None | ValueKind::Undefined, _) => String::new(),
        (ValueKind::Number, Ok(number)) if !value.is_integer() => {
            let record = state.lookup(ITSELF).and_then(|record| record.downcast_object::<Record>());
            let typed = record.as_deref().and_then(|record| record.as_typed(number)).map(str::to_owned);
            typed.unwrap_or_else(|| ((number * 1e9).round() / 1e9 + 0.0).to_string())
        }
        _ => value.to_string(),
    }
}

/// What a block has captured is XML already.
fn plain_text(state: &State, value: &Value) -> String {
    let text = text_of(state, value);
    if value.is_safe() { signs::unescaped(&text).into_owned() } else { text }
}

/// `007` is 7, `50%` is 50, `1,5` is 1.5, `1,500` is 1500, and an empty cell is 0.
fn number(value: Value) -> Result<Value, Error> {
    let Some(text) = value.as_str() else {
        return Ok(if value.is_number() { value } else { u8::from(value.is_true()).into() });
    };
    let mut digits = text.replace(char::is_whitespace, "").trim_end_matches('%').replace('−', "-");
    let are_thousands =
        digits.split(',').skip(1).all(|group| group.split('.').next().is_some_and(|it| it.len() == 3));
    digits = digits.replace(',', if are_thousands && !digits.starts_with("0,") { "" } else { "." });
    match (digits.parse::<i64>(), digits.parse::<f64>()) {
        _ if text.trim().is_empty() => Ok(0.into()),
        (Ok(whole), _) => Ok(whole.into()),
        (_, Ok(fraction)) if fraction.is_finite() => Ok(fraction.into()),
        _ => {
            Err(refusal(format!("{} is not a number", quoted(text)), "write it in digits, such as 3 or 2.5"))
        }
    }
}

fn copies(value: Value) -> Result<usize, Error> {
    let count = f64::try_from(number(value.clone())?)?;
    if count.fract() != 0.0 || !(0.0..=MOST_COPIES as f64).contains(&count) {
        let message = format!("an object cannot be repeated {value} times");
        return Err(refusal(message, &format!("`repeat` takes a whole number from 0 to {MOST_COPIES}")));
    }
    Ok(count as usize)
}

/// A `set` that doubles a value, thirty times over, would fill any memory.
pub fn bounded(tag: &str) -> String {
    let inside = tag.strip_prefix("{%").map(|rest| rest.trim_matches(['-', '+', '%', '}', ' ']));
    match inside.and_then(|inside| inside.strip_prefix("set ")).map(|rest| (rest, rest.split_once('='))) {
        Some((_, Some((name, value)))) if tag.ends_with("%}") => {
            format!("{{% set {name} = ({value}) | _bounded %}}")
        }
        Some((block, None)) => format!("{{% set {block} | _bounded %}}"),
        _ => tag.to_owned(),
    }
}

/// A template may ask whether a name is there, and then it need not be.
pub fn needed_names<'a>(template: &'a Template) -> impl Iterator<Item = String> + 'a {
    let source = template.source().replace(' ', "");
    template.undeclared_variables(false).into_iter().filter(move |name| {
        let is_asked = ["isdefined", "isnotdefined", "isundefined"]
            .iter()
            .any(|test| source.contains(&format!("{name}{test}")));
        !is_asked && !name.starts_with('_') && !["range", "dict", "loop"].contains(&name.as_str())
    })
}

pub fn in_words(error: &Error) -> Diagnostic {
    let detail = error.detail().map_or_else(|| error.kind().to_string(), str::to_owned);
    let (message, hint) = match (error.kind(), detail.split_once(HINT)) {
        (_, Some((message, hint))) => (message.to_owned(), hint),
        (kind, _)
            if matches!(kind, ErrorKind::OutOfFuel | ErrorKind::WriteFailure)
                || detail.contains("too many") =>
        {
            (
                "this loops or expands too far".to_owned(),
                "one card may take 100,000 steps and add 4 MB: shorten the loop",
            )
        }
        (ErrorKind::SyntaxError, _) => (
            format!("this cannot be read: {detail}"),
            "write {{ name }} or fill = color; a header's space is `_`, and other text needs quotes: fill = '#A82800'",
        ),
        (ErrorKind::InvalidOperation, _) => {
            (detail, "to reckon with a cell that is text or empty, write (name | number)")
        }
        (ErrorKind::UnknownFilter, _) => {
            (detail, "the usual ones are markdown, number, upper, lower, title, round and default")
        }
        _ => (detail, "check the names and their use against the reference for templates"),
    };
    Diagnostic::new(message.replace(char::is_control, " ")).hint(hint)
}

/// A line of a kit file that may hold placeholders.
pub struct Phrase(Environment<'static>);

impl Phrase {
    pub fn new(text: &str) -> Result<Self> {
        let mut environment = environment();
        environment.set_formatter(|output, state, value| Ok(output.write_str(&plain_text(state, value))?));
        environment.add_template_owned("", text.to_owned()).map_err(|error| in_words(&error))?;
        Ok(Self(environment))
    }

    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<String> = self.0.get_template("").iter().flat_map(needed_names).collect();
        names.sort();
        names
    }

    pub fn fill(&self, record: &Arc<Record>) -> Result<String> {
        let filled = self.0.get_template("").and_then(|it| it.render(Value::from_dyn_object(record.clone())));
        filled.map_err(|error| in_words(&error))
    }
}
