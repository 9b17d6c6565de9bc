//! Writes the start tag of an object, with its attributes and style as its bindings set them.

use percent_encoding::percent_decode_str;

use super::bindings::{Binding, Bindings};
use super::script::{Piece, SourceRange};
use super::signs::WRITTEN_AT;
use super::writer::Writer;
use super::{style, values};
use crate::svg::PLACE_IN_TEMPLATE;
use crate::svg::xml::{self, Attribute, Node, XLINK, XML};

/// The value of an attribute as the template has it.
struct WrittenValue<'a> {
    text: &'a str,
    range: SourceRange,
}

/// The attributes to write, each once: those that the object has, and then those that only its bindings
/// give it. The `style` is left out, since it is written separately.
fn attributes<'a, 'input>(
    node: Node<'a, 'input>,
    bindings: &Bindings,
) -> Vec<(&'a str, Option<Attribute<'a, 'input>>)> {
    let mut attributes = Vec::new();
    let mut add = |name, attribute| {
        if name != "style" && attributes.iter().all(|(known, _)| *known != name) {
            attributes.push((name, attribute));
        }
    };
    for attribute in node.attributes() {
        match (attribute.namespace(), attribute.name()) {
            (_, "data-trikit") => {}
            // The plain attribute beats the XLink one.
            (Some(XLINK), name) if xml::attribute(node, name) != Some(attribute.value()) => {}
            (None | Some(XLINK), name) => add(name, Some(attribute)),
            (Some(XML), "space") => add("xml:space", Some(attribute)),
            _ => {}
        }
    }
    for binding in bindings.settings().filter(|binding| !style::is_property(binding.name)) {
        add(binding.name, None);
    }
    if bindings.get("repeat").is_some() {
        add("transform", None);
    }
    attributes
}

/// The property whose whole value is the tag between these pieces, as in `fill:{{ colour }};`.
fn property_set_by_tag<'a>(before: &'a str, after: &[Piece]) -> Option<&'a str> {
    let name = before.rsplit(';').next()?.trim().strip_suffix(':')?.trim();
    let [Piece::Literal(next), rest @ ..] = after else { return None };
    let ends_declaration = next.trim_start().starts_with(';') || next.trim().is_empty() && rest.is_empty();
    (style::is_property(name) && ends_declaration).then_some(name)
}

impl Writer<'_> {
    /// Returns the name with which the element must be closed.
    pub fn start_tag(&mut self, node: Node, bindings: &Bindings) -> String {
        let own_name = xml::name(node).unwrap_or("g");
        let is_called = |slot: &str| bindings.names.iter().any(|name| name.eq_ignore_ascii_case(slot));
        let slot = self.slots.iter().copied().find(|slot| own_name == "rect" && is_called(slot));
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
            self.slot_path(node, slot);
        }
        if own_name == "use" {
            // A cell may name an original that is not there, and the error should point here.
            let at = bindings.get("href").map_or(node.range().start, |binding| binding.range.start);
            self.script.markup(&format!(r#" {PLACE_IN_TEMPLATE}="{at}""#));
        }
        for (name, attribute) in attributes(node, bindings) {
            self.attribute(node, name, attribute, bindings);
        }
        self.style(node, bindings, slot.is_some());
        self.script.markup(">");
        name.to_owned()
    }

    /// Writes the `d` attribute that fits a slot's drawing into the rectangle `node`.
    fn slot_path(&mut self, node: Node, slot: &str) {
        let [x, y, width, height] = ["x", "y", "width", "height"]
            .map(|name| node.attribute(name).and_then(style::length).unwrap_or_default());
        self.script.markup(r#" d=""#);
        let code = format!("{{{{ _{slot} | _fitted({x:?}, {y:?}, {width:?}, {height:?}) }}}}");
        self.script.tag(&code, &node.range());
        self.script.markup("\"");
    }

    fn attribute(&mut self, node: Node, name: &str, attribute: Option<Attribute>, bindings: &Bindings) {
        let mut written = None;
        if let Some(attribute) = attribute {
            let kept = match &self.text_object {
                Some(object) => object.value_to_keep(node, name, attribute.value()),
                None => Some(attribute.value()),
            };
            if kept.is_none() && bindings.get(name).is_none() {
                return;
            }
            written = kept.map(|text| WrittenValue { text, range: attribute.range_value() });
        }
        let binding = bindings.settings().find(|binding| binding.name == name && !style::is_property(name));

        self.script.markup(&format!(" {name}=\""));
        if name == "transform"
            && let Some(repeat) = bindings.get("repeat")
        {
            let step = |axis| bindings.get(axis).map_or("0", |step| &step.value);
            let [across, down] =
                ["dx", "dy"].map(|axis| format!("{{{{ _copy * (({}) | number) }}}}", step(axis)));
            self.script.tag(&format!("translate({across} {down}) "), &repeat.range);
        }
        if name == "href" && matches!(xml::name(node), Some("image" | "feImage")) {
            self.picture_href(binding, written);
        } else if let Some(binding) = binding {
            // If the binding's value is empty, the attribute keeps what the template has.
            self.if_not_empty(binding, "");
            self.script.tag("{% else %}", &binding.range);
            if let Some(written) = written {
                self.value(name, written.text, &written.range);
            }
            self.script.tag("{% endif %}", &binding.range);
        } else if let Some(written) = written {
            self.value(name, written.text, &written.range);
        }
        self.script.markup("\"");
    }

    /// Opens an `if` that writes `prefix` and the binding's value, unless that is empty. The caller ends it.
    pub fn if_not_empty(&mut self, Binding { name, value, range }: &Binding, prefix: &str) {
        let set = format!("{{% set _value = ({value}) | _as('{name}') %}}");
        self.script.tag(&format!("{set}{{% if _value %}}{prefix}{{{{ _value }}}}"), range);
    }

    /// Writes an attribute's value. If it has placeholders, the result is checked once they are filled in.
    fn value(&mut self, name: &str, value: &str, range: &SourceRange) {
        let pieces = self.pieces(value, range);
        let has_tags = pieces.len() > 1;
        if has_tags {
            self.script.tag(&format!("{{% filter _as('{name}') %}}"), range);
        }
        for piece in &pieces {
            self.script.piece(piece);
        }
        if has_tags {
            self.script.tag("{% endfilter %}", range);
        }
    }

    fn picture_href(&mut self, binding: Option<&Binding>, written: Option<WrittenValue>) {
        if let Some(Binding { value, range, .. }) = binding {
            self.script.tag(&format!("{{{{ ({value}) | _as('{}') }}}}", values::PICTURE), range);
            return self.script.markup(&format!("{WRITTEN_AT}{}", range.start));
        }
        let Some(WrittenValue { text: href, range }) = written else { return };
        if href.starts_with('#') {
            return self.script.literal(href);
        }
        if href.trim_start().starts_with("data:") && !href.contains("{{") {
            self.abbreviated_url(href, &range);
        } else {
            // An editor may have saved the braces of a placeholder as `%7B`.
            let decoded = percent_decode_str(href).decode_utf8_lossy();
            if decoded.contains('{') {
                self.value(values::PICTURE, &decoded, &range);
            } else {
                self.script.literal(href);
            }
        }
        self.script.markup(&format!("{WRITTEN_AT}{}", range.start));
    }

    /// Writes a short name in place of a `data:` URL, which would otherwise be decoded for every card.
    fn abbreviated_url(&mut self, url: &str, range: &SourceRange) {
        let short = self.abbreviations.entry(range.start).or_insert_with(|| {
            self.reader.abbreviate(url, self.source).unwrap_or_else(|fault| {
                self.diagnostics.error_at(self.source, range.clone(), fault);
                String::new()
            })
        });
        self.script.literal(short);
    }

    /// Writes the `style` attribute: what the template has, and then the bindings, which override it.
    fn style(&mut self, node: Node, bindings: &Bindings, is_slot: bool) {
        self.script.markup(" style=\"");
        if let Some(attribute) = node.attribute_node("style") {
            self.written_style(attribute);
        }
        if is_slot {
            self.script.markup("fill-rule:nonzero;");
        }
        // A designer may have hidden an object that only some cards show.
        if bindings.get("if").is_some() {
            self.script.markup("display:inline;");
        }
        // A shape that has no fill or no stroke stays so, whatever the binding of its group says.
        let is_text = self.text_object.is_some();
        let overrides =
            |binding: &&Binding| style::own(node, binding.name).is_some_and(|own| is_text || own != "none");
        let inherited: Vec<Binding> = self.inherited_bindings.iter().filter(overrides).cloned().collect();
        let own = bindings.settings().filter(|binding| style::is_property(binding.name));
        for binding in inherited.iter().chain(own) {
            self.if_not_empty(binding, &format!("{}:", binding.name));
            self.script.tag(";{% endif %}", &binding.range);
        }
        self.script.markup("\"");
    }

    /// Writes the declarations that the template has, with a check on each placeholder in them.
    fn written_style(&mut self, attribute: Attribute) {
        let pieces = self.pieces(attribute.value(), &attribute.range_value());
        let mut before = "";
        for (index, piece) in pieces.iter().enumerate() {
            match piece {
                Piece::Tag(code, range) if code.starts_with("{{") => {
                    let expression = code.trim_matches(['{', '}', '-']);
                    let filter = match property_set_by_tag(before, &pieces[index + 1..]) {
                        Some(property) => format!("_as('{property}') or 'inherit'"),
                        None => format!("_as('{}')", values::STYLE),
                    };
                    self.script.tag(&format!("{{{{ ({expression}) | {filter} }}}}"), range);
                }
                Piece::Tag(..) => self.script.piece(piece),
                Piece::Literal(text) => {
                    before = text;
                    self.script.literal(text);
                }
            }
        }
        let declarations = attribute.value().trim();
        if !declarations.is_empty() && !declarations.ends_with(';') {
            self.script.markup(";");
        }
    }
}
