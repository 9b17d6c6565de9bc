//! Builds the MiniJinja source for a part of a template, and remembers where each of its tags was written.

use std::io;
use std::ops::Range;

use minijinja::{Environment, Value};

use super::jinja::{self, NEW_LINE};
use super::{Template, signs};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::table::Names;
use crate::world::MEGABYTE;

/// How many bytes filling in may add to a part.
const MOST_GROWTH: usize = 4 * MEGABYTE as usize;

/// A range of bytes in the template's file.
pub type SourceRange = Range<usize>;

#[derive(Clone, Default)]
pub struct Script {
    text: String,
    /// Where each tag was written. The first is on line 2 of `text`, the next on line 3, and so on.
    tags: Vec<SourceRange>,
    /// The name under which it was added to the environment.
    name: String,
    /// The names that it uses, once it is compiled.
    used: Names,
}

/// A piece of a template's text or of an attribute.
#[derive(Clone, PartialEq)]
pub enum Piece {
    Literal(String),
    /// A `{{ }}` or a `{% %}`, with its braces.
    Tag(String, SourceRange),
}

/// The ranges of the tags in `text`. The error is the start of a tag that is never closed.
pub fn find_tags(text: &str) -> Result<Vec<Range<usize>>, usize> {
    let mut tags = Vec::<Range<usize>>::new();
    for (start, _) in text.match_indices('{') {
        let closing = match text.as_bytes().get(start + 1) {
            _ if tags.last().is_some_and(|last| start < last.end) => continue,
            Some(b'{') => "}}",
            Some(b'%') => "%}",
            _ => continue,
        };
        let inside = &text[start + 2..];
        let length = outside_quotes(inside).find(|at| inside[*at..].starts_with(closing)).ok_or(start)?;
        tags.push(start..start + 2 + length + 2);
    }
    Ok(tags)
}

/// The offsets of the characters that lie outside quoted strings. A quote that is never closed is ignored.
pub fn outside_quotes(code: &str) -> impl Iterator<Item = usize> {
    let mut end_of_string = 0;
    code.char_indices().filter_map(move |(at, character)| {
        if at >= end_of_string && matches!(character, '"' | '\'') {
            end_of_string = code[at + 1..].find(character).map_or(0, |length| at + length + 2);
        }
        (at >= end_of_string).then_some(at)
    })
}

/// Undoes what editors do to code as it is typed: they curl its quotes, and make its spaces unbreakable.
pub fn straightened(code: &str) -> String {
    let code = code.replace(char::is_whitespace, " ");
    // If there are straight quotes, any curly ones are meant as text.
    if code.contains(['"', '\'']) {
        code
    } else {
        code.replace(['“', '”', '„'], "\"").replace(['‘', '’'], "'")
    }
}

/// A buffer that fails instead of growing past its limit.
struct LimitedBuffer {
    bytes: Vec<u8>,
    limit: usize,
}

impl io::Write for LimitedBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.bytes.len() + bytes.len() > self.limit {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Script {
    /// Appends XML as it is.
    pub fn markup(&mut self, xml: &str) {
        self.text += xml;
    }

    /// Appends one of the control characters in [`signs`].
    pub fn sign(&mut self, sign: char) {
        self.text.push(sign);
    }

    /// Appends text, escaped so that neither XML nor MiniJinja reads anything into it.
    pub fn literal(&mut self, text: &str) {
        signs::push_escaped(&mut self.text, text);
    }

    /// Appends MiniJinja code. An error in it is reported at `range`.
    pub fn tag(&mut self, code: &str, range: &SourceRange) {
        self.text += NEW_LINE;
        self.text += &code.replace('\n', " ");
        self.tags.push(range.clone());
    }

    pub fn piece(&mut self, piece: &Piece) {
        match piece {
            Piece::Literal(text) => self.literal(text),
            Piece::Tag(code, range) => self.tag(code, range),
        }
    }

    pub fn append(&mut self, other: &Self) {
        self.text += &other.text;
        self.tags.extend_from_slice(&other.tags);
    }

    /// Its text, if it has no tag and so is the same for every card.
    pub fn fixed(&self) -> Option<&str> {
        self.tags.is_empty().then_some(&self.text)
    }

    /// Compiles it into `environment`, under a number that no other script has.
    pub fn add_to(
        &mut self,
        environment: &mut Environment<'static>,
        number: usize,
        source: &Source,
    ) -> Result<()> {
        self.name = number.to_string();
        if self.fixed().is_some() {
            return Ok(());
        }
        let compiled = jinja::compile(environment, &self.name, &self.text);
        self.used = compiled.map_err(|(line, error)| self.locate(line, error, source))?;
        Ok(())
    }

    pub fn fill(&self, environment: &Environment, record: &Value, source: &Source) -> Result<String> {
        if let Some(text) = self.fixed() {
            return Ok(text.to_owned());
        }
        let length = self.text.len();
        let mut filled = LimitedBuffer { bytes: Vec::with_capacity(length), limit: length + MOST_GROWTH };
        let locate = |error: minijinja::Error| self.locate(error.line(), jinja::diagnostic(&error), source);
        let template = environment.get_template(&self.name).map_err(locate)?;
        template.render_captured_to(record.clone(), &mut filled).map_err(locate)?;
        Ok(String::from_utf8(filled.bytes).expect("only text was written"))
    }

    /// The names that a record must have for it, each with the place of its first use.
    pub fn names(&self) -> Vec<(String, SourceRange)> {
        self.used.needed.iter().map(|name| (name.clone(), self.first_use(name))).collect()
    }

    fn first_use(&self, name: &str) -> SourceRange {
        let ends_name = |character: char| !character.is_alphanumeric() && character != '_';
        // Of `column('…')`, only the first word is looked for.
        let name = name.split('(').next().unwrap_or(name);
        for (line, range) in self.text.split(NEW_LINE).skip(1).zip(&self.tags) {
            let tags = find_tags(line).unwrap_or_default();
            if tags.into_iter().any(|tag| line[tag].split(ends_name).any(|word| word.to_lowercase() == name))
            {
                return range.clone();
            }
        }
        0..0
    }

    /// Points an error on a `line` of the script at the tag in the template that caused it.
    fn locate(&self, line: Option<usize>, error: Diagnostic, source: &Source) -> Diagnostic {
        let tag = self.tags.get(line.unwrap_or(0).saturating_sub(2)).or(self.tags.last());
        source.locate(tag.cloned().unwrap_or_default(), error)
    }
}

impl Template {
    /// The names that its scripts use.
    pub fn names(&self) -> Names {
        let mut names = Names::default();
        for script in self.parts.iter().map(|part| &part.script).chain(self.definitions.values()) {
            names.extend(script.used.clone());
        }
        names
    }
}
