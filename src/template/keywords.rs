//! Gives the bold and the italics of a flow a style from the template, as `bold = keyword` asks.

use super::bindings::{Binding, Bindings};
use super::text_object::{probe_span, text_nodes};
use super::writer::Writer;
use super::{signs, style};
use crate::svg::xml::{self, Node};

/// What a keyword takes from its sample. It keeps the size of its own text.
const SAMPLED: &str = "fill fill-opacity stroke stroke-opacity stroke-width stroke-linejoin paint-order \
    font-family font-weight font-style font-stretch font-variant font-variant-caps font-feature-settings \
    letter-spacing text-decoration text-decoration-line text-transform";

/// The binding for bold and that for italics, each with the run that its span has in a probe.
pub const KEYWORD_RUNS: [(&str, usize); 2] = [("bold", usize::MAX), ("italic", usize::MAX - 1)];

/// The text whose id a binding gives. Without one, the binding gives a colour.
pub fn sample<'a, 'input>(text: Node<'a, 'input>, binding: &Binding) -> Option<Node<'a, 'input>> {
    let has_id =
        |node: &Node| node.attribute("id").is_some_and(|id| style::unescaped_id(id) == binding.word());
    text.document()
        .descendants()
        .filter(|node| matches!(xml::name(*node), Some("text" | "tspan")))
        .find(has_id)
}

impl Writer<'_> {
    /// Writes the spans of a probe that stand for no words of the template: that of `text` itself, and one
    /// for each kind of keyword.
    pub fn start_probe(&mut self, text: Node, bindings: &Bindings) {
        self.script.markup(&probe_span(0));
        for (name, run) in KEYWORD_RUNS {
            let Some(binding) = bindings.get(name) else { continue };
            self.script.markup("<tspan");
            let bound = match sample(text, binding) {
                Some(sample) => self.sampled_style(sample),
                None => {
                    self.script.markup(" style=\"");
                    vec![Binding { name: "fill", ..binding.clone() }]
                }
            };
            for binding in bound {
                self.if_not_empty(&binding, &format!("{}:", binding.name));
                self.script.tag(";{% endif %}", &binding.range);
            }
            self.script.markup(&format!("\">{}</tspan>", probe_span(run)));
        }
    }

    /// Opens a `style` with that of the sample's first word. Returns the sample's bindings that add to it.
    fn sampled_style(&mut self, sample: Node) -> Vec<Binding> {
        let first_words = text_nodes(sample).into_iter().find(|run| xml::has_words(*run));
        let span = first_words.and_then(|run| run.parent()).unwrap_or(sample);
        let classes = Vec::from_iter([sample, span].iter().filter_map(|node| node.attribute("class")));
        self.script.markup(&format!(" class=\"{}\" style=\"", signs::escaped(&classes.join(" "))));
        for name in SAMPLED.split(' ') {
            if let Some(value) = style::inherited(span, name) {
                self.script.literal(&format!("{name}:{value};"));
            }
        }
        let is_sampled = |binding: &&Binding| SAMPLED.split(' ').any(|name| name == binding.name);
        Bindings::of(sample).settings().filter(is_sampled).cloned().collect()
    }
}
