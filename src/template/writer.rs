//! Writes a template's objects as MiniJinja: placeholders as they are, and bindings as tags.

use std::collections::HashMap;

use super::bindings::{Binding, Bindings};
use super::flow::Flow;
use super::lettering::Lettering;
use super::script::{Piece, Script, Span, straightened, tags};
use super::style;
use crate::diagnostic::{Diagnostic, Problems};
use crate::svg::Reader;
use crate::svg::xml::{self, Node};

const UNSEEN: [&str; 5] = ["desc", "title", "metadata", "script", "flowRegion"];

pub struct Writer<'a> {
    pub reader: &'a Reader<'a>,
    pub problems: Problems<'a>,
    pub slots: &'a [&'a str],
    pub script: Script,
    pub flows: Vec<Flow>,
    /// The text object that is being written.
    pub lettering: Option<Lettering>,
    /// The bindings of the objects round this one that beat its own style.
    pub handed_down: Vec<Binding>,
    /// For each `data:` URL, by its place.
    pub abbreviations: HashMap<usize, String>,
}

pub fn is_seen(node: Node) -> bool {
    xml::name(node).is_some_and(|name| !UNSEEN.contains(&name))
}

impl Writer<'_> {
    /// `text` in pieces. `span` is where it is written.
    pub fn pieces(&mut self, text: &str, span: &Span) -> Vec<Piece> {
        let mut pieces = Vec::new();
        let mut from = 0;
        for tag in self.tags(text, |_| span.clone()) {
            pieces.extend([Piece::Literal(text[from..tag.start].into()), self.tag(&text[tag.clone()], span)]);
            from = tag.end;
        }
        pieces.push(Piece::Literal(text[from..].into()));
        pieces
    }

    pub fn tags(&mut self, text: &str, span_of: impl Fn(usize) -> Span) -> Vec<Span> {
        tags(text).unwrap_or_else(|start| {
            let unclosed =
                Diagnostic::new("this placeholder is never closed").hint("end {{ with }}, and {% with %}");
            self.problems.add(span_of(start), unclosed);
            Vec::new()
        })
    }

    pub fn tag(&self, code: &str, within: &Span) -> Piece {
        let written = &self.problems.source.text[within.clone()];
        let start = within.start + written.find(code).or(written.find(&code[..2])).unwrap_or(0);
        Piece::Tag(straightened(code), start..(start + code.len()).min(within.end))
    }

    pub fn node(&mut self, node: Node) {
        match node.text().filter(|_| node.is_text()) {
            Some(_) if self.lettering.is_some() => self.run(node),
            Some(text) if text.trim().is_empty() => {}
            Some(text) => self.pieces(text, &node.range()).iter().for_each(|piece| self.script.piece(piece)),
            None if is_seen(node) => self.object(node),
            None => {}
        }
    }

    fn object(&mut self, node: Node) {
        let mut bindings = Bindings::of(node);
        for (span, doubt) in bindings.doubts.drain(..) {
            self.reader.warn(self.problems.source.locate(span, doubt));
        }
        let condition = bindings.get("if");
        let copies = bindings.get("repeat");
        if let Some(Binding { value, span, .. }) = copies {
            self.script.tag(&format!("{{% for _copy in range(({value}) | _copies) %}}"), span);
        }
        if let Some(Binding { value, span, .. }) = condition {
            self.script.tag(&format!("{{% if ({value}) %}}"), span);
        }
        match xml::name(node) {
            Some("text" | "flowRoot") if self.lettering.is_none() => {
                self.text(node, &Bindings::of(node).with_groups_wrapping(node))
            }
            _ => {
                let has_text = node.children().any(|child| xml::name(child) == Some("text"));
                if let Some(stray) = bindings.get("box").filter(|_| !has_text) {
                    let problem = Diagnostic::new("only a text can be wrapped in a box");
                    self.problems.add(
                        stray.span.clone(),
                        problem.hint("give the text object itself this description"),
                    );
                }
                self.element(node, &bindings, "");
            }
        }
        if let Some(it) = &condition {
            self.script.tag("{% endif %}", &it.span);
        }
        if let Some(it) = &copies {
            self.script.tag("{% endfor %}", &it.span);
        }
    }

    /// `first` is markup that comes before its children.
    pub fn element(&mut self, node: Node, bindings: &Bindings, first: &str) {
        let name = self.open(node, bindings);
        self.script.markup(first);
        let outside = self.handed_down.len();
        // An editor gives every shape a style of its own, and then a group's would show nowhere.
        let is_text = self.lettering.is_some();
        let is_shadowed = |name| {
            is_text
                || shapes(node).all(|it| {
                    it.ancestors().take_while(|it| *it != node).any(|it| style::own(it, name).is_some())
                })
        };
        self.handed_down.extend(
            bindings.settings().filter(|it| style::is_inherited(it.name) && is_shadowed(it.name)).cloned(),
        );
        node.children().for_each(|child| self.node(child));
        self.handed_down.truncate(outside);
        self.script.markup(&format!("</{name}>"));
    }
}

fn shapes<'a, 'input>(group: Node<'a, 'input>) -> impl Iterator<Item = Node<'a, 'input>> {
    group.descendants().skip(1).filter(|node| is_seen(*node) && !node.children().any(is_seen))
}
