//! Writes a template's objects as MiniJinja: placeholders as they are, and bindings as tags.

use std::collections::HashMap;

use percent_encoding::percent_decode_str;

use super::bindings::{Binding, Bindings};
use super::flow::Flow;
use super::lettering::Lettering;
use super::script::{Piece, Script, Span, straightened, tags};
use super::signs::WRITTEN_AT;
use super::{style, values};
use crate::diagnostic::{Diagnostic, Problems};
use crate::svg::Reader;
use crate::svg::xml::{self, Attribute, Node};

const XLINK: &str = "http://www.w3.org/1999/xlink";
const XML: &str = "http://www.w3.org/XML/1998/namespace";
const UNSEEN: [&str; 5] = ["desc", "title", "metadata", "script", "flowRegion"];
const PLACE: [&str; 4] = ["x", "y", "width", "height"];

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
        let (mut pieces, mut from) = (Vec::new(), 0);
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
        let (condition, copies) = (bindings.get("if"), bindings.get("repeat"));
        if let Some(Binding { value, span, .. }) = copies {
            self.script.tag(&format!("{{% for _copy in range(({value}) | _copies) %}}"), span);
        }
        if let Some(Binding { value, span, .. }) = condition {
            self.script.tag(&format!("{{% if ({value}) %}}"), span);
        }
        match xml::name(node) {
            Some("text" | "flowRoot") if self.lettering.is_none() => self.text(node, &bindings),
            _ => {
                if let Some(stray) = bindings.get("box") {
                    let problem = Diagnostic::new("only a text can be wrapped in a box");
                    self.problems.add(
                        stray.span.clone(),
                        problem.hint("give the text object itself this description"),
                    );
                }
                self.element(node, &bindings, "");
            }
        }
        condition.iter().for_each(|it| self.script.tag("{% endif %}", &it.span));
        copies.iter().for_each(|it| self.script.tag("{% endfor %}", &it.span));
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

    /// Writes its start tag, and returns its name.
    pub fn open(&mut self, node: Node, bindings: &Bindings) -> String {
        let own_name = xml::name(node).unwrap_or("g");
        let is_slot = |slot: &&&str| {
            own_name == "rect" && bindings.names.iter().any(|name| name.eq_ignore_ascii_case(slot))
        };
        let slot = self.slots.iter().find(is_slot);
        let name = match own_name {
            "flowRoot" => "text",
            "flowPara" | "flowSpan" | "flowDiv" | "flowLine" => "tspan",
            _ if slot.is_some() => "path",
            name => name,
        };
        self.script.markup(&format!("<{name}"));
        if node.parent_element().is_none() {
            self.script.markup(&format!(r#" xmlns="{}""#, xml::NAMESPACE));
        }
        if let Some(slot) = slot {
            let place = PLACE.map(|side| {
                format!("{:?}", node.attribute(side).and_then(style::length).unwrap_or_default())
            });
            self.script.markup(r#" d=""#);
            self.script.tag(&format!("{{{{ _{slot} | _fitted({}) }}}}", place.join(", ")), &node.range());
            self.script.markup("\"");
        }
        let mut attributes: Vec<(&str, Option<Attribute>)> = Vec::new();
        let written = node.attributes().filter_map(|it| match it.namespace() {
            None | Some(XLINK) if it.name() != "data-trikit" => Some((it.name(), Some(it))),
            Some(XML) if it.name() == "space" => Some(("xml:space", Some(it))),
            _ => None,
        });
        let bound = bindings.settings().map(|it| it.name).filter(|name| !style::is_property(name));
        let added = bound.chain(bindings.get("repeat").map(|_| "transform")).map(|name| (name, None));
        for (key, written) in written.chain(added).filter(|(key, _)| *key != "style") {
            attributes.extend(attributes.iter().all(|(known, _)| *known != key).then_some((key, written)));
        }
        for (key, written) in attributes {
            self.attribute(node, key, written, bindings);
        }
        self.style(node, bindings, slot.is_some());
        self.script.markup(">");
        name.to_owned()
    }

    fn attribute(&mut self, node: Node, name: &str, written: Option<Attribute>, bindings: &Bindings) {
        let own = written.map(|it| (it.value(), it.range_value()));
        let own = match &self.lettering {
            Some(lettering) if own.is_some() => {
                match own.and_then(|(value, span)| Some((lettering.kept(node, name, value)?, span))) {
                    None if bindings.get(name).is_none() => return,
                    kept => kept,
                }
            }
            _ => own,
        };
        let binding = bindings.settings().find(|it| it.name == name && !style::is_property(name));
        self.script.markup(&format!(" {name}=\""));
        if let (Some(repeat), "transform") = (bindings.get("repeat"), name) {
            let step = |axis| bindings.get(axis).map_or("0", |step| &step.value);
            let [across, down] =
                ["dx", "dy"].map(|axis| format!("{{{{ _copy * (({}) | number) }}}}", step(axis)));
            self.script.tag(&format!("translate({across} {down}) "), &repeat.span);
        }
        match (binding, own) {
            (binding, own) if name == "href" && matches!(xml::name(node), Some("image" | "feImage")) => {
                self.picture(binding, own)
            }
            (Some(binding), own) => {
                self.if_filled(binding, "");
                self.script.tag("{% else %}", &binding.span);
                own.iter().for_each(|(value, span)| self.value(name, value, span));
                self.script.tag("{% endif %}", &binding.span);
            }
            (None, own) => own.iter().for_each(|(value, span)| self.value(name, value, span)),
        }
        self.script.markup("\"");
    }

    /// Opens a condition that the binding's value is not empty, and writes that value after `before`.
    fn if_filled(&mut self, Binding { name, value, span }: &Binding, before: &str) {
        self.script.tag(
            &format!(
                "{{% set _value = ({value}) | _as('{name}') %}}{{% if _value %}}{before}{{{{ _value }}}}"
            ),
            span,
        );
    }

    fn value(&mut self, name: &str, value: &str, span: &Span) {
        let pieces = self.pieces(value, span);
        let varies = pieces.len() > 1;
        if varies {
            self.script.tag(&format!("{{% filter _as('{name}') %}}"), span);
        }
        pieces.iter().for_each(|piece| self.script.piece(piece));
        if varies {
            self.script.tag("{% endfilter %}", span);
        }
    }

    fn picture(&mut self, binding: Option<&Binding>, own: Option<(&str, Span)>) {
        let at = match (binding, own) {
            (Some(Binding { value, span, .. }), _) => {
                self.script.tag(&format!("{{{{ ({value}) | _as('{}') }}}}", values::PICTURE), span);
                span.start
            }
            (None, Some((id, _))) if id.starts_with('#') => return self.script.literal(id),
            (None, Some((url, span))) if url.trim_start().starts_with("data:") && !url.contains("{{") => {
                if !self.abbreviations.contains_key(&span.start) {
                    let short = self.reader.abbreviate(url, &self.problems.source.path);
                    let short = short.map_err(|fault| self.problems.add(span.clone(), fault));
                    self.abbreviations.insert(span.start, short.unwrap_or_default());
                }
                self.script.literal(&self.abbreviations[&span.start]);
                span.start
            }
            (None, Some((href, span))) => {
                match percent_decode_str(href).decode_utf8_lossy() {
                    name if name.contains('{') => self.value(values::PICTURE, &name, &span),
                    _ => self.script.literal(href),
                }
                span.start
            }
            (None, None) => return,
        };
        self.script.markup(&format!("{WRITTEN_AT}{at}"));
    }

    fn style(&mut self, node: Node, bindings: &Bindings, is_slot: bool) {
        self.script.markup(" style=\"");
        if let Some(written) = node.attribute_node("style") {
            let span = written.range_value();
            let (pieces, mut before) = (self.pieces(written.value(), &span), "");
            for (index, piece) in pieces.iter().enumerate() {
                let ends = |rest: &Piece| matches!(rest, Piece::Literal(it) if it.trim_start().starts_with(';') || it.trim().is_empty() && index + 2 == pieces.len());
                match piece {
                    Piece::Tag(code, span) if code.starts_with("{{") => {
                        let name = before
                            .rsplit(';')
                            .next()
                            .and_then(|it| it.trim().strip_suffix(':'))
                            .map(str::trim);
                        let name = name.filter(|name| style::is_property(name) && ends(&pieces[index + 1]));
                        let (code, unset) =
                            (code.trim_matches(['{', '}', '-']), name.map_or("", |_| " or 'inherit'"));
                        self.script.tag(
                            &format!("{{{{ ({code}) | _as('{}'){unset} }}}}", name.unwrap_or(values::STYLE)),
                            span,
                        );
                    }
                    Piece::Tag(..) => self.script.piece(piece),
                    Piece::Literal(text) => {
                        before = text;
                        self.script.literal(text);
                    }
                }
            }
            self.script.markup(
                if written.value().trim_end().ends_with(';') || written.value().trim().is_empty() {
                    ""
                } else {
                    ";"
                },
            );
        }
        self.script.markup(if is_slot { "fill-rule:nonzero;" } else { "" });
        self.script.markup(if bindings.get("if").is_some() { "display:inline;" } else { "" });
        let is_text = self.lettering.is_some();
        let overrides = |it: &&Binding| style::own(node, it.name).is_some_and(|own| is_text || own != "none");
        let handed_down: Vec<Binding> = self.handed_down.iter().filter(overrides).cloned().collect();
        for binding in handed_down.iter().chain(bindings.settings().filter(|it| style::is_property(it.name)))
        {
            self.if_filled(binding, &format!("{}:", binding.name));
            self.script.tag(";{% endif %}", &binding.span);
        }
        self.script.markup("\"");
    }
}

fn shapes<'a, 'input>(group: Node<'a, 'input>) -> impl Iterator<Item = Node<'a, 'input>> {
    group.descendants().skip(1).filter(|node| is_seen(*node) && !node.children().any(is_seen))
}
