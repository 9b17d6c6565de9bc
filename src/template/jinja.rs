//! Sets MiniJinja up for templates: it limits their time and memory, and writes every value as text.

use std::sync::Arc;

use minijinja::value::ValueKind;
use minijinja::{AutoEscape, Environment, Error, ErrorKind, State, Template, Value};

use super::record::{RECORD_NAME, Record};
use super::{markdown, signs, values};
use crate::diagnostic::{Diagnostic, Result, quoted};

/// Roughly how many steps filling one part may take.
const FUEL: u64 = 100_000;
const MOST_COPIES: usize = 1000;
const LONGEST_VALUE: usize = 100_000;
/// A MiniJinja error holds only one text, so this separates the message from the hint in trikit's own errors.
const HINT_SEPARATOR: char = '\n';

pub fn environment() -> Environment<'static> {
    let mut environment = Environment::new();
    environment.set_fuel(Some(FUEL));
    environment.set_recursion_limit(100);
    environment.set_auto_escape_callback(|_| AutoEscape::Html);
    environment.set_formatter(|output, state, value| {
        let text = text_of(state, value);
        Ok(output.write_str(&if value.is_safe() { text } else { signs::escaped(&text) })?)
    });
    // The first three would let a cell become markup, and the others would let a value grow without limit.
    for filter in ["safe", "escape", "e", "indent", "batch", "slice", "pprint"] {
        environment.remove_filter(filter);
    }
    for function in ["namespace", "debug"] {
        environment.remove_global(function);
    }
    environment.add_filter("replace", replace);
    environment.add_filter("number", number);
    environment.add_filter("markdown", |state: &State, text: Value| {
        Value::from_safe_string(markdown::to_flow_text(&plain_text(state, &text)))
    });
    // Only the tags that trikit writes for a template use these.
    environment.add_filter("_bounded", bounded);
    environment.add_filter("_copies", copies);
    environment.add_filter("_as", |state: &State, value: Value, name: &str| {
        values::checked(name, &plain_text(state, &value))
    });
    environment.add_filter("_fitted", values::fitted);
    environment
}

/// MiniJinja's `replace`, but it refuses a result that is too long before making it.
fn replace(state: &State, text: Value, old: String, new: String) -> Result<String, Error> {
    let text = plain_text(state, &text);
    check_length(text.len() + text.matches(&old).count().saturating_mul(new.len()))?;
    Ok(text.replace(&old, &new))
}

/// Passes a text or a list on, unless it is too long.
fn bounded(value: Value) -> Result<Value, Error> {
    let length = match (value.as_str(), value.try_iter()) {
        (Some(text), _) => text.len(),
        (None, Ok(items)) => items.take(LONGEST_VALUE + 1).map(|item| 1 + item.len().unwrap_or(0)).sum(),
        (None, Err(_)) => 0,
    };
    check_length(length)?;
    Ok(value)
}

/// An error from one of trikit's own filters.
pub fn refusal(message: impl AsRef<str>, hint: &str) -> Error {
    Error::new(ErrorKind::InvalidOperation, format!("{}{HINT_SEPARATOR}{hint}", message.as_ref()))
}

fn check_length(length: usize) -> Result<(), Error> {
    if length > LONGEST_VALUE {
        let message = format!("this value expands to more than {LONGEST_VALUE} characters");
        return Err(refusal(message, "make it shorter"));
    }
    Ok(())
}

/// Formats a value. MiniJinja itself would print 3 × 1.0 as `3.0`, and 0.1 + 0.2 with seventeen digits.
fn text_of(state: &State, value: &Value) -> String {
    match (value.kind(), f64::try_from(value.clone())) {
        (ValueKind::None | ValueKind::Undefined, _) => String::new(),
        (ValueKind::Number, Ok(number)) if !value.is_integer() => {
            let record = state.lookup(RECORD_NAME).and_then(|record| record.downcast_object::<Record>());
            let typed = record.as_deref().and_then(|record| record.as_typed(number)).map(str::to_owned);
            typed.unwrap_or_else(|| ((number * 1e9).round() / 1e9 + 0.0).to_string())
        }
        _ => value.to_string(),
    }
}

/// A value as text without XML escapes. What a block has captured has been escaped already.
fn plain_text(state: &State, value: &Value) -> String {
    let text = text_of(state, value);
    if value.is_safe() { signs::unescaped(&text).into_owned() } else { text }
}

/// Reads a cell as a number: `007` is 7, `50%` is 50, `1,5` is 1.5, `1,500` is 1500, and an empty cell is 0.
fn number(value: Value) -> Result<Value, Error> {
    let Some(text) = value.as_str() else {
        return Ok(if value.is_number() { value } else { u8::from(value.is_true()).into() });
    };
    if text.trim().is_empty() {
        return Ok(0.into());
    }
    let digits = text.replace(char::is_whitespace, "").trim_end_matches('%').replace('−', "-");
    let has_three_digits = |group: &str| group.split('.').next().is_some_and(|whole| whole.len() == 3);
    let commas_mark_thousands = !digits.starts_with("0,") && digits.split(',').skip(1).all(has_three_digits);
    let digits = digits.replace(',', if commas_mark_thousands { "" } else { "." });
    match (digits.parse::<i64>(), digits.parse::<f64>()) {
        (Ok(whole), _) => Ok(whole.into()),
        (_, Ok(fraction)) if fraction.is_finite() => Ok(fraction.into()),
        _ => {
            Err(refusal(format!("{} is not a number", quoted(text)), "write it in digits, such as 3 or 2.5"))
        }
    }
}

/// Reads the count of a `repeat` binding.
fn copies(value: Value) -> Result<usize, Error> {
    let count = f64::try_from(number(value.clone())?)?;
    if count.fract() != 0.0 || !(0.0..=MOST_COPIES as f64).contains(&count) {
        let message = format!("an object cannot be repeated {value} times");
        return Err(refusal(message, &format!("`repeat` takes a whole number from 0 to {MOST_COPIES}")));
    }
    Ok(count as usize)
}

/// Makes a `set` tag check the length of its value, and leaves any other tag as it is.
///
/// Without that, a `set` that doubles a value thirty times over would fill any memory.
pub fn with_length_check(tag: &str) -> String {
    let inside = tag.strip_prefix("{%").map(|rest| rest.trim_matches(['-', '+', '%', '}', ' ']));
    let Some(assignment) = inside.and_then(|inside| inside.strip_prefix("set ")) else {
        return tag.to_owned();
    };
    match assignment.split_once('=') {
        Some((name, value)) if tag.ends_with("%}") => format!("{{% set {name} = ({value}) | _bounded %}}"),
        Some(_) => tag.to_owned(),
        None => format!("{{% set {assignment} | _bounded %}}"),
    }
}

/// The names that a record must have for `template`. One that it tests with `is defined` may be missing.
pub fn needed_names<'a>(template: &'a Template) -> impl Iterator<Item = String> + 'a {
    const TESTS: [&str; 3] = ["isdefined", "isnotdefined", "isundefined"];
    let without_spaces = template.source().replace(' ', "");
    template.undeclared_variables(false).into_iter().filter(move |name| {
        let is_tested = TESTS.iter().any(|test| without_spaces.contains(&format!("{name}{test}")));
        !is_tested && !name.starts_with('_') && !["range", "dict", "loop"].contains(&name.as_str())
    })
}

/// Words an error from MiniJinja for the user.
pub fn diagnostic(error: &Error) -> Diagnostic {
    let worded =
        |message: &str, hint: &str| Diagnostic::new(message.replace(char::is_control, " ")).hint(hint);
    let detail = error.detail().map_or_else(|| error.kind().to_string(), str::to_owned);
    if let Some((message, hint)) = detail.split_once(HINT_SEPARATOR) {
        return worded(message, hint);
    }
    if matches!(error.kind(), ErrorKind::OutOfFuel | ErrorKind::WriteFailure) || detail.contains("too many") {
        let hint = "one card may take 100,000 steps and add 4 MB: shorten the loop";
        return worded("this loops or expands too far", hint);
    }
    match error.kind() {
        ErrorKind::SyntaxError => {
            let hint = "write {{ name }} or fill = color; a header's space is `_`, \
                        and other text needs quotes: fill = '#A82800'";
            worded(&format!("this cannot be read: {detail}"), hint)
        }
        ErrorKind::InvalidOperation => {
            worded(&detail, "to reckon with a cell that is text or empty, write (name | number)")
        }
        ErrorKind::UnknownFilter => {
            worded(&detail, "the usual ones are markdown, number, upper, lower, title, round and default")
        }
        _ => worded(&detail, "check the names and their use against the reference for templates"),
    }
}

/// A line of a kit file that may hold placeholders.
pub struct Phrase(Environment<'static>);

impl Phrase {
    pub fn new(text: &str) -> Result<Self> {
        let mut environment = environment();
        environment.set_formatter(|output, state, value| Ok(output.write_str(&plain_text(state, value))?));
        environment.add_template_owned("", text.to_owned()).map_err(|error| diagnostic(&error))?;
        Ok(Self(environment))
    }

    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<String> = self.0.get_template("").iter().flat_map(needed_names).collect();
        names.sort();
        names
    }

    pub fn fill(&self, record: &Arc<Record>) -> Result<String> {
        let filled = self
            .0
            .get_template("")
            .and_then(|template| template.render(Value::from_dyn_object(record.clone())));
        filled.map_err(|error| diagnostic(&error))
    }
}
