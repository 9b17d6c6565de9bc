//! Reads an object's bindings, such as `fill = colour`, from its description or its label.

use super::script::{SourceRange, outside_quotes, straightened};
use super::style::{self, unescaped_id};
use crate::diagnostic::{Diagnostic, nearest, quoted};
use crate::svg::xml::{self, Node};

const INKSCAPE: &str = "http://www.inkscape.org/namespaces/inkscape";
/// The bindings that are instructions to trikit, and set no attribute.
const KEYWORDS: [&str; 8] = ["if", "repeat", "box", "align", "valign", "paragraph-gap", "bold", "italic"];

#[derive(Clone)]
pub struct Binding {
    pub name: &'static str,
    pub value: String,
    pub range: SourceRange,
}

#[derive(Default)]
pub struct Bindings {
    pub all: Vec<Binding>,
    /// What the object is called: its id, and each line of its description that is not a binding.
    pub names: Vec<String>,
    /// Warnings about lines that look like bindings, but do nothing.
    pub misspellings: Vec<(SourceRange, Diagnostic)>,
}

impl Bindings {
    pub fn of(node: Node) -> Self {
        let mut bindings = Self::default();
        if let Some(id) = node.attribute("id") {
            bindings.names.push(unescaped_id(id));
        }
        let source = node.document().input_text();
        for description in node.children().filter(|child| xml::name(*child) == Some("desc")) {
            if let Some(child) = description.first_child()
                && let Some(text) = child.text()
            {
                bindings.read_lines(text, child.range(), source);
            }
        }
        for attribute in node.attributes() {
            let is_label = attribute.namespace() == Some(INKSCAPE) && attribute.name() == "label";
            if is_label || attribute.name() == "data-trikit" {
                bindings.read_lines(attribute.value(), attribute.range_value(), source);
            }
        }
        bindings
    }

    /// Reads `text`, which is written at `range` of `source`. A semicolon ends a line too.
    fn read_lines(&mut self, text: &str, range: SourceRange, source: &str) {
        let ends = outside_quotes(text).filter(|at| text[*at..].starts_with([';', '\n']));
        let mut start = 0;
        for end in ends.chain([text.len()]) {
            let line = text[start..end].trim();
            let line_range = match source[range.clone()].find(line) {
                Some(offset) => range.start + offset..range.start + offset + line.len(),
                None => range.clone(),
            };
            self.read_line(line, line_range);
            start = end + 1;
        }
    }

    fn read_line(&mut self, line: &str, range: SourceRange) {
        let Some((written, value)) = line.split_once('=') else {
            return self.names.push(line.to_owned());
        };
        let written = written.trim().trim_start_matches("xlink:");
        let value = value.trim();
        let known = || KEYWORDS.into_iter().chain(style::settable());
        let is_word = |text: &str| !text.is_empty() && !text.contains(char::is_whitespace);
        if let Some(name) = known().find(|name| name.eq_ignore_ascii_case(written)) {
            // A binding needs no braces round its value, but people write them out of habit.
            let bare = value.strip_prefix("{{").and_then(|rest| rest.strip_suffix("}}")).unwrap_or(value);
            let value = straightened(bare.trim());
            match self.get(name) {
                None => self.all.push(Binding { name, value, range }),
                Some(first) if first.value == value => {}
                Some(_) => {
                    let error = Diagnostic::new(format!("this object binds `{name}` twice"));
                    self.misspellings.push((range, error.hint("keep one of the two").misprint()));
                }
            }
        } else if is_word(written)
            && let Some(guess) = nearest(written, known())
        {
            let message = format!("{} is no attribute, so this description does nothing", quoted(written));
            let warning = Diagnostic::new(message).hint(format!("did you mean `{guess}`?"));
            // One slip from an attribute is a misspelling. Anything further may be the designer's own note.
            if written.len() > 2 && strsim::damerau_levenshtein(&written.to_lowercase(), guess) == 1 {
                self.misspellings.push((range, warning.misprint()));
            } else if is_word(value) {
                self.misspellings.push((range, warning));
            }
        }
    }

    pub fn get(&self, name: &str) -> Option<&Binding> {
        self.all.iter().find(|binding| binding.name == name)
    }

    /// Adds what the group round `text` says about setting it. Inkscape drops the description of a text that
    /// flows into a shape, so users have to put it there.
    pub fn inherit_wrapping(&mut self, text: Node) {
        let of_group = text.parent_element().map(Self::of).unwrap_or_default().all;
        let is_about_text = |name| KEYWORDS.contains(&name) && !["if", "repeat"].contains(&name);
        self.all.extend(of_group.into_iter().filter(|binding| is_about_text(binding.name)));
    }

    /// The bindings that set an attribute or a property. Beside `repeat`, `dx` and `dy` are its step instead.
    pub fn settings(&self) -> impl Iterator<Item = &Binding> {
        let is_step = |name| self.get("repeat").is_some() && ["dx", "dy"].contains(&name);
        self.all.iter().filter(move |binding| !KEYWORDS.contains(&binding.name) && !is_step(binding.name))
    }
}

impl Binding {
    /// Its value as a plain word, for a binding that takes an id or a keyword instead of an expression.
    pub fn word(&self) -> &str {
        self.value.trim_matches(['"', '\'', '#'])
    }
}
