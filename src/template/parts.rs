//! Splits a template into parts wherever fixed objects meet varying ones, so that cards can share parts.

use std::collections::{HashMap, HashSet};

use super::bindings::Bindings;
use super::flow::Flow;
use super::script::Script;
use super::writer::{Writer, is_drawn};
use super::{signs, style};
use crate::diagnostic::{Diagnostics, Result, Source};
use crate::geometry::Size;
use crate::svg::Reader;
use crate::svg::xml::{self, Document, Node};

/// The elements that show only where something refers to them.
const DEFINITIONS: [&str; 9] =
    ["defs", "symbol", "linearGradient", "radialGradient", "pattern", "clipPath", "mask", "filter", "marker"];
/// The properties that apply to a group as a whole, so that it cannot be drawn part by part.
const EFFECTS: [&str; 5] = ["opacity", "filter", "mask", "mix-blend-mode", "isolation"];

pub struct Compiled {
    pub page: Size,
    /// One script for each part, in painting order. Each lacks its closing `</svg>`.
    pub scripts: Vec<Script>,
    pub definitions: HashMap<String, Script>,
    pub flows: Vec<Flow>,
}

struct Splitter<'a> {
    writer: Writer<'a>,
    /// Whether a style sheet mentions any of the [`EFFECTS`], which a class could then give to a group.
    sheet_has_effects: bool,
    parts: Vec<Script>,
    /// The fixed objects that have been written since the last part was finished.
    fixed_objects: Option<Script>,
}

/// Whether a `{% %}` stands between the children of `node`.
fn has_blocks(node: Node) -> bool {
    node.children().any(|child| child.is_text() && child.text().is_some_and(|text| text.contains("{%")))
}

fn is_definition(node: Node) -> bool {
    xml::name(node).is_some_and(|name| DEFINITIONS.contains(&name))
}

/// Whether the template would look different if its objects were parted from their neighbours, or its
/// definitions from the groups round them.
fn depends_on_its_order(root: Node, css: &str) -> bool {
    let mut rules = css.split('}').filter_map(|rule| rule.split_once('{'));
    // A rule that is not for a class could give an effect to any group.
    let is_structural = |(selectors, block): (&str, &str)| {
        let has_effect = block
            .split(';')
            .filter_map(|it| it.split_once(':'))
            .any(|(name, _)| EFFECTS.contains(&name.trim()));
        selectors.contains('+')
            || selectors.contains(":first-child")
            || has_effect && selectors.split(',').any(|selector| !selector.contains('.'))
    };
    let inherits = |definition: Node| {
        let is_gradient = xml::name(definition).is_some_and(|name| name.ends_with("Gradient"));
        let matters = |name: &&str| style::is_inherited(name) && (!is_gradient || *name == "color");
        let mut groups = definition.ancestors().skip(1).take_while(|group| *group != root);
        groups.any(|group| {
            group.attribute("style").is_some_and(|style| style.contains("--"))
                || style::settable().filter(matters).any(|name| style::own(group, name).is_some())
        })
    };
    // Each part would paint the background over those before it.
    let styles = [css, root.attribute("style").unwrap_or_default()];
    styles.iter().any(|css| css.replace("enable-background", "").contains("background"))
        || rules.any(is_structural)
        || root.descendants().filter(|node| is_definition(*node) && node.has_attribute("id")).any(inherits)
}

pub fn compile(
    reader: &Reader,
    source: &Source,
    document: &Document,
    slots: &[&str],
    diagnostics: &Diagnostics,
) -> Result<Compiled> {
    let root = document.root_element();
    let sheets: Vec<Node> = root.descendants().filter(|node| xml::name(*node) == Some("style")).collect();
    let css: String = sheets.iter().flat_map(Node::children).filter_map(|node| node.text()).collect();
    let mut splitter = Splitter {
        writer: Writer::new(reader, source, slots, diagnostics),
        sheet_has_effects: EFFECTS.iter().any(|name| css.contains(name)),
        parts: Vec::new(),
        fixed_objects: None,
    };

    splitter.writer.start_tag(root, &Bindings::default());
    let opening = splitter.script_of(sheets);
    if splitter.can_split(root) && !depends_on_its_order(root, &css) {
        splitter.split(root, &opening, "");
    } else {
        let whole = splitter.script_of(root.children());
        splitter.push_part(&opening, &whole, "");
    }
    let definitions = splitter.definitions(root, source);

    diagnostics.stop_on_errors()?;
    let page = page_size(reader, source, root)?;
    Ok(Compiled { page, scripts: splitter.parts, definitions, flows: splitter.writer.flows })
}

/// Has usvg work out the size of an empty page with the template's `width`, `height` and `viewBox`.
fn page_size(reader: &Reader, source: &Source, root: Node) -> Result<Size> {
    let attribute = |name| Some(format!(r#" {name}="{}""#, signs::escaped(root.attribute(name)?)));
    let attributes: String = ["width", "height", "viewBox"].into_iter().filter_map(attribute).collect();
    match reader.parse(&format!(r#"<svg xmlns="{}"{attributes}/>"#, xml::NAMESPACE), source) {
        Ok(empty) if !attributes.is_empty() => Ok(empty.size()),
        _ => Err(source
            .error(root.range(), "this drawing has no size")
            .hint("give its page a width and a height")),
    }
}

impl Splitter<'_> {
    /// Writes `nodes`, and takes from the writer all that it has written since the last call.
    fn script_of<'a, 'input: 'a>(&mut self, nodes: impl IntoIterator<Item = Node<'a, 'input>>) -> Script {
        for node in nodes {
            self.writer.node(node);
        }
        std::mem::take(&mut self.writer.script)
    }

    /// Whether the children of `group` look the same when each is drawn in a copy of the group.
    fn can_split(&self, group: Node) -> bool {
        let has_effect = |name: &&str| {
            style::own(group, name).is_some_and(|value| !["1", "none", "normal", "auto"].contains(&value))
        };
        let may_get_effect = self.sheet_has_effects && group.has_attribute("class");
        let clip_may_depend_on_size = style::own(group, "clip-path").is_some()
            && group.document().input_text().contains("objectBoundingBox");
        !has_blocks(group) && !EFFECTS.iter().any(has_effect) && !may_get_effect && !clip_may_depend_on_size
    }

    /// Makes parts of the children of `group`. `opening` and `closing` are the tags that go round each part.
    fn split(&mut self, group: Node, opening: &Script, closing: &str) {
        for child in group.children() {
            if !is_drawn(child) || is_definition(child) || xml::name(child) == Some("style") {
                continue;
            }
            let bindings = Bindings::of(child);
            if bindings.all.is_empty() && style::own(child, "display") == Some("none") {
                continue;
            }
            let script = self.script_of([child]);
            if script.fixed().is_some() {
                self.fixed_objects.get_or_insert_default().append(&script);
                continue;
            }
            self.finish_fixed_part(opening, closing);
            if xml::name(child) == Some("g") && bindings.all.is_empty() && self.can_split(child) {
                self.writer.start_tag(child, &bindings);
                let mut inner_opening = opening.clone();
                inner_opening.append(&std::mem::take(&mut self.writer.script));
                self.split(child, &inner_opening, &format!("</g>{closing}"));
            } else {
                self.push_part(opening, &script, closing);
            }
        }
        self.finish_fixed_part(opening, closing);
    }

    fn finish_fixed_part(&mut self, opening: &Script, closing: &str) {
        if let Some(objects) = self.fixed_objects.take() {
            self.push_part(opening, &objects, closing);
        }
    }

    fn push_part(&mut self, opening: &Script, objects: &Script, closing: &str) {
        let mut part = opening.clone();
        part.append(objects);
        part.markup(closing);
        self.parts.push(part);
    }

    /// A script for each element that the template refers to, or that a cell could make it refer to.
    fn definitions(&mut self, root: Node, source: &Source) -> HashMap<String, Script> {
        let referenced: HashSet<&str> = signs::references(&source.text).collect();
        let any_may_be_cloned = root.descendants().any(is_varying_clone);
        let is_defs = |node: Node| xml::name(node) == Some("defs");
        let mut definitions = HashMap::new();
        for node in root.descendants().skip(1).filter(|node| is_drawn(*node) && !is_defs(*node)) {
            let Some(id) = node.attribute("id") else { continue };
            let is_defined = is_definition(node) || node.parent().is_some_and(is_defs);
            // An element among blocks may depend on them, and is in their part already.
            let is_among_blocks =
                || node.ancestors().skip(1).any(|outer| has_blocks(outer) && !is_defs(outer));
            if (is_defined || any_may_be_cloned || referenced.contains(id)) && !is_among_blocks() {
                let script = self.script_of([node]);
                definitions.entry(id.to_owned()).or_insert(script);
            }
        }
        definitions
    }
}

/// Whether this is a `<use>` whose target a record chooses. An editor may have saved a brace as `%7B`.
fn is_varying_clone(node: Node) -> bool {
    let is_varying_href =
        |attribute: xml::Attribute| attribute.name() == "href" && attribute.value().contains(['{', '%']);
    xml::name(node) == Some("use")
        && (Bindings::of(node).get("href").is_some() || node.attributes().any(is_varying_href))
}
