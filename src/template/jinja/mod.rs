//! Sets MiniJinja up for templates: it limits their time and memory, and writes every value as text.

mod cells;
mod rewrite;

use std::sync::Arc;

use minijinja::{AutoEscape, Environment, Error, ErrorKind, Value};

pub use self::cells::value_of;
use self::cells::{flow_text, number_of, plain_text};
use super::record::Record;
use super::values;
use crate::diagnostic::{Diagnostic, Result};
use crate::table::Names;

/// A comment that holds a line break. MiniJinja reports errors by line, so one goes before each tag.
pub const NEW_LINE: &str = "{#\n#}";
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
    environment.set_formatter(|output, _, value| Ok(output.write_str(&flow_text(value))?));
    // The first three would let a cell become markup, and the others would let a value grow without limit.
    for filter in ["safe", "escape", "e", "indent", "batch", "slice", "pprint"] {
        environment.remove_filter(filter);
    }
    for function in ["namespace", "debug"] {
        environment.remove_global(function);
    }
    environment.add_filter("replace", replace);
    cells::add_to(&mut environment);
    // Only the tags that trikit writes for a template use these.
    environment.add_filter("_bounded", bounded);
    environment.add_filter("_copies", copies);
    environment.add_filter("_as", as_attribute);
    environment.add_filter("_fitted", values::fitted);
    environment
}

/// MiniJinja's `replace`, but it refuses a result that is too long before making it.
fn replace(text: Value, old: Value, new: Value) -> Result<String, Error> {
    let [text, old, new] = [text, old, new].map(|value| plain_text(&value));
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

/// Writes a value for the attribute or property `name`. Where that takes a number, `$5` is 5 and `2,5` is 2.5.
fn as_attribute(value: Value, name: &str) -> Result<String, Error> {
    let mut text = plain_text(&value);
    if values::takes_number(name)
        && !text.ends_with('%')
        && let Ok(Some(number)) = number_of(&value)
        && text.parse() != Ok(number)
    {
        text = plain_text(&number.into());
    }
    values::checked(name, &text)
}

/// Reads the count of a `repeat` binding.
fn copies(value: Value) -> Result<usize, Error> {
    let count = number_of(&value)?.unwrap_or(0.0);
    if count.fract() != 0.0 || !(0.0..=MOST_COPIES as f64).contains(&count) {
        let message = format!("an object cannot be repeated {value} times");
        return Err(refusal(message, &format!("`repeat` takes a whole number from 0 to {MOST_COPIES}")));
    }
    Ok(count as usize)
}

/// Compiles a script into `environment`, and returns the names that it uses. An error comes with its line.
pub fn compile(
    environment: &mut Environment<'static>,
    name: &str,
    script: &str,
) -> Result<Names, (Option<usize>, Diagnostic)> {
    let worded = |error: Error| (error.line(), diagnostic(&error));
    let rewritten = rewrite::rewritten(script).map_err(worded)?;
    if let Some(line) = rewritten.too_large_at {
        let error = Diagnostic::new("this expression has too many parts");
        return Err((Some(line), error.hint("work it out in steps, with {% set %} or in the table")));
    }
    environment.add_template_owned(name.to_owned(), rewritten.text).map_err(worded)?;
    let variables = environment.get_template(name).map_err(worded)?.undeclared_variables(false);
    let is_own = |name: &String| name.starts_with('_') || ["range", "dict", "loop"].contains(&name.as_str());
    let used = variables.into_iter().filter(|name| !is_own(name)).map(|name| name.to_lowercase());
    // A record may lack a name that the script tests with `is defined`.
    let (optional, needed) = used.chain(rewritten.headings).partition(|name| rewritten.tested.contains(name));
    Ok(Names { needed, optional, ..Names::default() })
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
            let hint = "write {{ name }} or fill = color; a header's spaces and punctuation are `_`, \
                        and other text needs quotes: fill = '#A82800'";
            worded(&format!("this cannot be read: {detail}"), hint)
        }
        ErrorKind::InvalidOperation => {
            worded(&detail, "check what the cell holds: to count an empty one as 0, use `| number`")
        }
        ErrorKind::UnknownFilter => {
            worded(&detail, "the usual ones are markdown, number, upper, lower, title, round and default")
        }
        _ => worded(&detail, "check the names and their use against the reference for templates"),
    }
}

/// A line of a kit file that may hold placeholders.
pub struct Phrase {
    environment: Environment<'static>,
    pub names: Names,
}

impl Phrase {
    pub fn new(text: &str) -> Result<Self> {
        let mut environment = environment();
        environment.set_formatter(|output, _, value| Ok(output.write_str(&plain_text(value))?));
        let names = compile(&mut environment, "", text).map_err(|(_, error)| error)?;
        Ok(Self { environment, names })
    }

    pub fn fill(&self, record: &Arc<Record>) -> Result<String> {
        let template = self.environment.get_template("");
        let filled = template.and_then(|template| template.render(Value::from_dyn_object(record.clone())));
        filled.map_err(|error| diagnostic(&error))
    }
}
