//! Writes the words and spans of a text.

use super::Object;
use super::faults::{Fault, described};
use super::list::{SHAPES, SPANS, UNSEEN_ELEMENTS, has};
use super::style::Style;
use super::writer::{Attributes, Context, Writer, push_escaped};
use crate::diagnostic::Result;
use crate::svg::xml;

pub fn is_in_text(object: Object) -> bool {
    object.node.ancestors().skip(1).any(|node| xml::name(node) == Some("text"))
}

fn fraction(text: Option<&str>) -> f64 {
    match text.and_then(|text| text.parse::<svgtypes::Length>().ok()) {
        Some(length) if length.unit == svgtypes::LengthUnit::Percent => length.number / 100.0,
        Some(length) => length.number,
        None => 1.0,
    }
}

impl<'a> Writer<'a> {
    /// Adapts the attributes of a text or a span to usvg, and refuses those that it would not heed there.
    pub fn text_attributes(
        &mut self,
        object: Object<'a>,
        style: &Style<'a>,
        attributes: &mut Attributes<'a>,
    ) {
        if style.get("white-space").is_some_and(|value| value == "pre" || value == "pre-wrap") {
            attributes.insert("xml:space", "preserve".into());
        }
        if object.name() == "text" {
            return self.refuse_wrapping(object, style);
        }
        if let Some(opacity) = style.get("opacity") {
            for name in ["fill-opacity", "stroke-opacity"] {
                attributes
                    .insert(name, (fraction(Some(opacity)) * fraction(style.get(name))).to_string().into());
            }
        }
        for (name, setting) in style.own.iter().filter(|(name, _)| has("clip-path mask filter", name)) {
            if attributes.get(name).is_some_and(|value| value != "none") {
                let cause = format!("has a {name} on some of its words, which cannot be printed");
                self.refuse(Fault::new(
                    object,
                    setting.declaration.written,
                    cause,
                    "make them a text of their own",
                ));
            }
        }
    }

    /// Only a template wraps text. The lines that an editor saves beside the box may be out of date.
    fn refuse_wrapping(&mut self, text: Object<'a>, style: &Style<'a>) {
        let is_wrapped = style.get("shape-inside").is_some_and(|shape| shape.starts_with("url("))
            || style.get("inline-size").and_then(xml::length).is_some_and(|width| width > 0.0);
        if is_wrapped && !text.file.input.is_filled && text.node.descendants().any(xml::has_words) {
            let (what, hint) = described("flowRoot");
            self.refuse(Fault::new(text, "<text", format!("is {what}, which cannot be printed"), hint));
        }
    }

    pub fn words(&mut self, object: Object<'a>, context: &Context<'a>, out: &mut String) -> Result<()> {
        for node in object.node.children() {
            let child = Object { node, ..object };
            match xml::name(node) {
                None if node.is_text() => {
                    let words = node.text().unwrap_or_default();
                    self.spend(words.len())?;
                    self.count_shapes(words.chars().filter(|letter| !letter.is_whitespace()).count())?;
                    push_escaped(out, words);
                }
                None => {}
                Some(name) if has(UNSEEN_ELEMENTS, name) => {}
                Some(name) if has(SPANS, name) && (name != "textPath" || object.name() == "text") => {
                    let outer = context;
                    let context = self.context_of(child, outer)?;
                    if context.style.get("display") != Some("none") && super::writer::is_wanted(child) {
                        self.refuse_odd_span(child, &context.style, &outer.style);
                        self.element(child, &context, Attributes::new(), out)?;
                    }
                }
                Some(_) => self.refuse(Fault::element(child)),
            }
        }
        Ok(())
    }

    /// Refuses the spans that no two programs set alike.
    fn refuse_odd_span(&mut self, span: Object<'a>, style: &Style<'a>, outer: &Style<'a>) {
        let is_path = span.name() == "textPath";
        let spacing = |node: xml::Node| {
            node.ancestors().find_map(|node| node.attribute((xml::XML, "space"))) == Some("preserve")
        };
        let has_kept_spaces = || {
            span.node
                .descendants()
                .filter(xml::Node::is_text)
                .filter_map(|node| node.text())
                .any(|words| words.contains("  "))
        };
        let cause = if style.is_vertical() != outer.is_vertical() {
            "has words that run both across and down"
        } else if is_path && style.is_vertical() {
            "is vertical text on a path"
        } else if is_path && !span.node.has_attribute("path") && !span.node.has_attribute("href") {
            "is on a path, but names none"
        } else if is_path
            && span.node.next_siblings().skip(1).take(20).any(|next| next.descendants().any(xml::has_words))
        {
            "has further words after those on its path"
        } else if span.node.parent().is_some_and(spacing) != spacing(span.node) && has_kept_spaces() {
            "keeps its spaces only in some of its words"
        } else {
            return;
        };
        self.refuse(Fault::new(
            span,
            &format!("<{}", span.name()),
            cause,
            "make those words a text of their own",
        ));
    }

    /// Refuses the flowed text of old versions of Inkscape. Its frame is written unpainted, to show where it lies.
    pub fn flowed_text(&mut self, text: Object<'a>, context: &Context<'a>, out: &mut String) -> Result<()> {
        if !text.node.descendants().any(xml::has_words) {
            return Ok(());
        }
        self.refuse(Fault::element(text));
        let regions = text.children().filter(|child| child.name() == "flowRegion");
        for frame in regions.flat_map(Object::children).filter(|frame| has(SHAPES, frame.name())) {
            let transform = context.style.get("transform").unwrap_or("scale(1)").to_owned();
            let unpainted = Context { is_clip: true, ..self.context_of(frame, &Context::default())? };
            let attributes = [("transform", transform.into()), ("fill", "none".into())];
            self.element(frame, &unpainted, attributes.into(), out)?;
        }
        Ok(())
    }
}
