//! MiniJinja source that is made from a template, and knows where each of its tags was written.

use std::io;
use std::ops::Range;

use minijinja::{Environment, Value};

use super::{jinja, signs};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::world::MEGABYTE;

/// How much filling in may add to a part.
const MOST_GROWTH: usize = 4 * MEGABYTE as usize;

pub type Span = Range<usize>;

#[derive(Clone, Default)]
pub struct Script {
    text: String,
    /// Each tag opens a line of `text`, since MiniJinja tells its faults by line.
    tags: Vec<Span>,
    /// In the environment.
    name: String,
}

/// A stretch of a template's text or of an attribute.
#[derive(Clone, PartialEq)]
pub enum Piece {
    Literal(String),
    Tag(String, Span),
}

/// The tags in `text`, as ranges of bytes. The error is the start of one that is never closed.
pub fn tags(text: &str) -> Result<Vec<Span>, usize> {
    let mut found = Vec::new();
    let mut from = 0;
    while let Some(start) = text[from..]
        .match_indices('{')
        .map(|(at, _)| from + at)
        .find(|at| text[at + 1..].starts_with(['{', '%']))
    {
        let end = if text[start..].starts_with("{{") { "}}" } else { "%}" };
        from = start
            + 2
            + outside_quotes(&text[start + 2..])
                .find(|at| text[start + 2 + at..].starts_with(end))
                .ok_or(start)?
            + 2;
        found.push(start..from);
    }
    Ok(found)
}

/// The offsets of the characters that lie in no string. A quote that is never closed opens none.
pub fn outside_quotes(code: &str) -> impl Iterator<Item = usize> {
    let mut resume = 0;
    code.char_indices().filter_map(move |(at, sign)| {
        if at >= resume && matches!(sign, '"' | '\'') {
            resume = code[at + 1..].find(sign).map_or(0, |length| at + length + 2);
        }
        (at >= resume).then_some(at)
    })
}

/// Editors curl quotes and harden spaces as one types.
pub fn straightened(code: &str) -> String {
    let spaced = code.replace(char::is_whitespace, " ");
    if spaced.contains(['"', '\'']) {
        spaced
    } else {
        spaced.replace(['“', '”', '„'], "\"").replace(['‘', '’'], "'")
    }
}

struct Limited(Vec<u8>, usize);

impl io::Write for Limited {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > self.1 {
            Err(io::ErrorKind::FileTooLarge.into())
        } else {
            self.0.write(bytes)
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Script {
    pub fn markup(&mut self, xml: &str) {
        self.text += xml;
    }

    pub fn sign(&mut self, sign: char) {
        self.text.push(sign);
    }

    pub fn literal(&mut self, text: &str) {
        signs::push_escaped(&mut self.text, text);
    }

    pub fn tag(&mut self, code: &str, span: &Span) {
        self.text += "{#\n#}";
        self.text += &code.replace('\n', " ");
        self.tags.push(span.clone());
    }

    pub fn piece(&mut self, piece: &Piece) {
        match piece {
            Piece::Literal(text) => self.literal(text),
            Piece::Tag(code, span) => self.tag(&jinja::bounded(code), span),
        }
    }

    pub fn append(&mut self, other: &Self) {
        self.text += &other.text;
        self.tags.extend_from_slice(&other.tags);
    }

    /// Its text, if it has no tag.
    pub fn fixed(&self) -> Option<&str> {
        self.tags.is_empty().then_some(&self.text)
    }

    pub fn add_to(
        &mut self,
        environment: &mut Environment<'static>,
        number: usize,
        source: &Source,
    ) -> Result<()> {
        self.name = number.to_string();
        match self.fixed() {
            Some(_) => Ok(()),
            None => environment
                .add_template_owned(self.name.clone(), self.text.clone())
                .map_err(|it| self.fault(&it, source)),
        }
    }

    pub fn fill(&self, environment: &Environment, context: &Value, source: &Source) -> Result<String> {
        if let Some(text) = self.fixed() {
            return Ok(text.to_owned());
        }
        let mut filled = Limited(Vec::with_capacity(self.text.len()), self.text.len() + MOST_GROWTH);
        let template = environment.get_template(&self.name);
        let done =
            template.and_then(|template| template.render_captured_to(context.clone(), &mut filled).map(drop));
        done.map_err(|error| self.fault(&error, source))?;
        Ok(String::from_utf8(filled.0).expect("only text was written"))
    }

    /// The names that it needs of a record, each with its first place.
    pub fn names(&self, environment: &Environment) -> Vec<(String, Span)> {
        let Ok(template) = environment.get_template(&self.name) else { return Vec::new() };
        let lines = || self.text.split('\n').skip(1).map(|line| &line[2..]).zip(&self.tags);
        let first_use = |name: String| {
            let has_it = |line: &str| {
                line.split(|it: char| !it.is_alphanumeric() && it != '_').any(|word| word == name)
            };
            let code = |line: &str| tags(line).unwrap_or_default().into_iter().any(|tag| has_it(&line[tag]));
            let span = lines().find(|(line, _)| code(line)).map_or(0..0, |(_, span)| span.clone());
            (name, span)
        };
        jinja::needed_names(&template).map(first_use).collect()
    }

    fn fault(&self, error: &minijinja::Error, source: &Source) -> Diagnostic {
        let tag = self.tags.get(error.line().unwrap_or(0).saturating_sub(2)).or(self.tags.last());
        source.locate(tag.cloned().unwrap_or_default(), jinja::in_words(error))
    }
}
