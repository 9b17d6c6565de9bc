//! Writes a template's objects as a MiniJinja script: placeholders are kept, and bindings become tags.

use std::collections::HashMap;
use std::ops::Range;

use super::bindings::{Binding, Bindings};
use super::flow::Flow;
use super::script::{self, Piece, Script, SourceRange, straightened};
use super::style;
use super::text_object::TextObject;
use crate::diagnostic::{Diagnostic, Diagnostics, Source};
use crate::svg::Reader;
use crate::svg::xml::{self, Node};

/// The SVG elements that are left out of a script.
const NOT_DRAWN: [&str; 5] = ["desc", "title", "metadata", "script", "flowRegion"];

pub struct Writer<'a> {
    pub reader: &'a Reader<'a>,
    pub source: &'a Source,
    pub diagnostics: &'a Diagnostics,
    pub slots: &'a [&'a str],
    pub script: Script,
    pub flows: Vec<Flow>,
    /// The text object that is being written, if one is.
    pub text_object: Option<TextObject>,
    /// The bindings of the enclosing groups that override an object's own style.
    pub inherited_bindings: Vec<Binding>,
    /// The short name of each `data:` URL, by the URL's offset in the template.
    pub abbreviations: HashMap<usize, String>,
}

/// Whether this is an element that goes into a script.
pub fn is_drawn(node: Node) -> bool {
    xml::name(node).is_some_and(|name| !NOT_DRAWN.contains(&name))
}

impl<'a> Writer<'a> {
    pub fn new(
        reader: &'a Reader<'a>,
        source: &'a Source,
        slots: &'a [&'a str],
        diagnostics: &'a Diagnostics,
    ) -> Self {
        Self {
            reader,
            source,
            diagnostics,
            slots,
            script: Script::default(),
            flows: Vec::new(),
            text_object: None,
            inherited_bindings: Vec::new(),
            abbreviations: HashMap::new(),
        }
    }

    /// Splits `text`, which is written at `range`, into literals with a tag between each two.
    pub fn pieces(&mut self, text: &str, range: &SourceRange) -> Vec<Piece> {
        let mut pieces = Vec::new();
        let mut start = 0;
        for tag in self.find_tags(text, |_| range.clone()) {
            pieces.push(Piece::Literal(text[start..tag.start].into()));
            pieces.push(self.tag(&text[tag.clone()], range));
            start = tag.end;
        }
        pieces.push(Piece::Literal(text[start..].into()));
        pieces
    }

    /// The ranges of the tags in `text`.
    /// An unclosed one is reported where `locate` says that its offset lies.
    pub fn find_tags(&mut self, text: &str, locate: impl Fn(usize) -> SourceRange) -> Vec<Range<usize>> {
        script::find_tags(text).unwrap_or_else(|start| {
            let unclosed =
                Diagnostic::new("this placeholder is never closed").hint("end {{ with }}, and {% with %}");
            self.diagnostics.error_at(self.source, locate(start), unclosed);
            Vec::new()
        })
    }

    /// Makes a piece of a tag that starts somewhere `within` that range of the template.
    pub fn tag(&self, code: &str, within: &SourceRange) -> Piece {
        let written = &self.source.text[within.clone()];
        // A tag that has escapes, or is split across spans, can only be found by its opening braces.
        let start = within.start + written.find(code).or(written.find(&code[..2])).unwrap_or(0);
        Piece::Tag(straightened(code), start..(start + code.len()).min(within.end))
    }

    pub fn node(&mut self, node: Node) {
        if is_drawn(node) {
            self.object(node);
        } else if node.is_text() && self.text_object.is_some() {
            self.run(node);
        } else if xml::has_words(node) {
            for piece in self.pieces(node.text().unwrap_or_default(), &node.range()) {
                self.script.piece(&piece);
            }
        }
    }

    /// Writes an element, within the loop and the condition that its bindings ask for.
    fn object(&mut self, node: Node) {
        let mut bindings = Bindings::of(node);
        for (range, warning) in bindings.misspellings.drain(..) {
            self.reader.warn(self.source.locate(range, warning));
        }
        let is_text = matches!(xml::name(node), Some("text" | "flowRoot")) && self.text_object.is_none();
        if is_text {
            bindings.inherit_wrapping(node);
        } else if let Some(stray) = bindings.get("box")
            && !node.children().any(|child| xml::name(child) == Some("text"))
        {
            let hint = "give the text object itself this description";
            self.diagnostics.error_at(
                self.source,
                stray.range.clone(),
                Diagnostic::new("only a text can be wrapped in a box").hint(hint),
            );
        }

        let repeat = bindings.get("repeat");
        let condition = bindings.get("if");
        if let Some(Binding { value, range, .. }) = repeat {
            self.script.tag(&format!("{{% for _copy in range(({value}) | _copies) %}}"), range);
        }
        if let Some(Binding { value, range, .. }) = condition {
            self.script.tag(&format!("{{% if ({value}) %}}"), range);
        }
        if is_text {
            self.text(node, &bindings);
        } else {
            self.element(node, &bindings);
        }
        if let Some(condition) = condition {
            self.script.tag("{% endif %}", &condition.range);
        }
        if let Some(repeat) = repeat {
            self.script.tag("{% endfor %}", &repeat.range);
        }
    }

    /// Writes an element and its children.
    pub fn element(&mut self, node: Node, bindings: &Bindings) {
        let name = self.start_tag(node, bindings);
        if name == "text" && self.text_object.as_ref().is_some_and(|object| object.is_flow) {
            self.start_probe(node, bindings);
        }
        let inherited_before = self.inherited_bindings.len();
        for binding in bindings.settings().filter(|binding| style::is_inherited(binding.name)) {
            // An editor gives each shape and span a style of its own,
            // which would leave the binding no effect.
            if self.text_object.is_some() || is_overridden_everywhere(node, binding.name) {
                self.inherited_bindings.push(binding.clone());
            }
        }
        for child in node.children() {
            self.node(child);
        }
        self.inherited_bindings.truncate(inherited_before);
        self.script.markup(&format!("</{name}>"));
    }
}

/// Whether every shape in `group` gets `property` from its own style or from a group in between.
fn is_overridden_everywhere(group: Node, property: &str) -> bool {
    let is_shape = |node: &Node| is_drawn(*node) && !node.children().any(is_drawn);
    group.descendants().skip(1).filter(is_shape).all(|shape| {
        let mut up_to_group = shape.ancestors().take_while(|node| *node != group);
        up_to_group.any(|node| style::own(node, property).is_some())
    })
}
