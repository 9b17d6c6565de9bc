//! What an object's description or label says of it.

use super::script::{Span, outside_quotes, straightened};
use super::style::{self, unescaped_id};
use crate::diagnostic::{Diagnostic, nearest, quoted};
use crate::svg::xml::{self, Node};

pub const INKSCAPE: &str = "http://www.inkscape.org/namespaces/inkscape";
/// The bindings that set no attribute.
const WORDS: [&str; 5] = ["if", "repeat", "box", "align", "valign"];

#[derive(Clone)]
pub struct Binding {
    pub name: &'static str,
    pub value: String,
    pub span: Span,
}

#[derive(Default)]
pub struct Bindings {
    pub all: Vec<Binding>,
    /// Its descriptions that are one word, and its id.
    pub names: Vec<String>,
    /// Of what looks like a misspelt binding.
    pub doubts: Vec<(Span, Diagnostic)>,
}

impl Bindings {
    pub fn of(node: Node) -> Self {
        let descriptions = node.children().filter(|child| xml::name(*child) == Some("desc"));
        let described = descriptions
            .filter_map(|desc| desc.first_child().and_then(|text| Some((text.text()?, text.range()))));
        let is_label = |it: &xml::Attribute| {
            it.name() == "data-trikit" || (it.namespace(), it.name()) == (Some(INKSCAPE), "label")
        };
        let labelled = node.attributes().filter(is_label).map(|it| (it.value(), it.range_value()));
        let mut bindings =
            Self { names: Vec::from_iter(node.attribute("id").map(unescaped_id)), ..Self::default() };
        for (text, span) in described.chain(labelled) {
            let mut from = 0;
            for end in
                outside_quotes(text).filter(|at| text[*at..].starts_with([';', '\n'])).chain([text.len()])
            {
                let piece = text[from..end].trim();
                let start = node.document().input_text()[span.clone()].find(piece).map(|at| span.start + at);
                bindings.read(piece, start.map_or(span.clone(), |start| start..start + piece.len()));
                from = end + 1;
            }
        }
        bindings
    }

    fn read(&mut self, piece: &str, span: Span) {
        let Some((written, value)) = piece.split_once('=').map(|(name, value)| (name.trim(), value.trim()))
        else {
            return self.names.push(piece.to_owned());
        };
        let written = written.trim_start_matches("xlink:");
        let known = || WORDS.into_iter().chain(style::settable());
        let is_word = |text: &str| !text.is_empty() && !text.contains(char::is_whitespace);
        if let Some(name) = known().find(|name| name.eq_ignore_ascii_case(written)) {
            // People put braces round a name here too.
            let bare = value.strip_prefix("{{").and_then(|rest| rest.strip_suffix("}}")).unwrap_or(value);
            if self.get(name).is_none() {
                self.all.push(Binding { name, value: straightened(bare.trim()), span });
            }
        } else if let Some(guess) = nearest(written, known()).filter(|_| is_word(written) && is_word(value)) {
            let doubt = Diagnostic::new(format!(
                "{} is no attribute, so this description does nothing",
                quoted(written)
            ));
            self.doubts.push((span, doubt.hint(format!("did you mean `{guess}`?"))));
        }
    }

    pub fn get(&self, name: &str) -> Option<&Binding> {
        self.all.iter().find(|binding| binding.name == name)
    }

    /// With what its group says of wrapping, since Inkscape drops the description of a text in a frame.
    pub fn with_groups_wrapping(mut self, text: Node) -> Self {
        let of_group = text.parent_element().map(Self::of).unwrap_or_default().all;
        self.all.extend(of_group.into_iter().filter(|it| ["box", "align", "valign"].contains(&it.name)));
        self
    }

    /// Those that set an attribute or a property.
    pub fn settings(&self) -> impl Iterator<Item = &Binding> {
        let is_step = |name| self.get("repeat").is_some() && ["dx", "dy"].contains(&name);
        self.all.iter().filter(move |binding| !WORDS.contains(&binding.name) && !is_step(binding.name))
    }
}

impl Binding {
    /// The value of one that takes a name, and no expression.
    pub fn word(&self) -> &str {
        self.value.trim_matches(['"', '\'', '#'])
    }
}
