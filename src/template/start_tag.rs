//! Writes the start tag of an object, with its attributes and style as its bindings set them.

use percent_encoding::percent_decode_str;

use super::bindings::{Binding, Bindings};
use super::script::{Piece, Span};
use super::signs::WRITTEN_AT;
use super::writer::Writer;
use super::{style, values};
use crate::svg::xml::{self, Attribute, Node};

const XLINK: &str = "http://www.w3.org/1999/xlink";
const XML: &str = "http://www.w3.org/XML/1998/namespace";
const PLACE: [&str; 4] = ["x", "y", "width", "height"];

impl Writer<'_> {
    /// Returns the name to close it with.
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
                if let Some((value, span)) = &own {
                    self.value(name, value, span);
                }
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
        for piece in &pieces {
            self.script.piece(piece);
        }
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
            let pieces = self.pieces(written.value(), &span);
            let mut before = "";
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
                        let code = code.trim_matches(['{', '}', '-']);
                        let unset = name.map_or("", |_| " or 'inherit'");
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
