//! Parts a template where its fixed objects meet those that vary, so that cards can share what they have in common.

use std::collections::{HashMap, HashSet};

use super::bindings::Bindings;
use super::flow::Flow;
use super::script::Script;
use super::writer::{Writer, is_seen};
use super::{signs, style};
use crate::diagnostic::{Diagnostic, Problems, Result, Source};
use crate::geometry::Size;
use crate::svg::Reader;
use crate::svg::xml::{self, Document, Node};

/// What shows only where something refers to it.
const DEFINITIONS: [&str; 9] =
    ["defs", "symbol", "linearGradient", "radialGradient", "pattern", "clipPath", "mask", "filter", "marker"];
/// With these, a group is more than the sum of its objects.
const EFFECTS: [&str; 5] = ["opacity", "filter", "mask", "mix-blend-mode", "isolation"];

pub struct Compiled {
    pub page: Size,
    /// Each lacks the end of its `<svg>`.
    pub scripts: Vec<Script>,
    pub definitions: HashMap<String, Script>,
    pub flows: Vec<Flow>,
}

struct Parter<'a> {
    writer: Writer<'a>,
    sheet_has_effects: bool,
    scripts: Vec<Script>,
    /// The objects in hand, which are all fixed.
    fixed: Option<Script>,
}

fn has_blocks(node: Node) -> bool {
    node.children().any(|child| child.is_text() && child.text().is_some_and(|text| text.contains("{%")))
}

fn is_definition(node: Node) -> bool {
    xml::name(node).is_some_and(|name| DEFINITIONS.contains(&name))
}

pub fn compile(
    reader: &Reader,
    source: &Source,
    document: &Document,
    slots: &[&str],
) -> Result<Compiled, Vec<Diagnostic>> {
    let root = document.root_element();
    let (script, flows, lettering, handed_down, abbreviations) = Default::default();
    let writer = Writer {
        reader,
        problems: Problems::new(source),
        slots,
        script,
        flows,
        lettering,
        handed_down,
        abbreviations,
    };
    let sheets = || root.descendants().filter(|node| xml::name(*node) == Some("style"));
    let sheet_has_effects =
        sheets().filter_map(|sheet| sheet.text()).any(|css| EFFECTS.iter().any(|name| css.contains(name)));
    let mut parter = Parter { writer, sheet_has_effects, scripts: Vec::new(), fixed: None };

    let opening = parter.written(|writer| {
        writer.open(root, &Bindings::default());
        sheets().for_each(|sheet| writer.node(sheet));
    });
    if parter.can_part(root) {
        parter.children(root, &opening, "");
    } else {
        let whole = parter.written(|writer| root.children().for_each(|child| writer.node(child)));
        parter.push(&opening, &whole, "");
    }
    let definitions = parter.definitions(root, source);
    let Parter { writer: Writer { problems, flows, .. }, scripts, .. } = parter;
    problems.finish().map_err(|mut faults| {
        faults.dedup();
        faults
    })?;
    Ok(Compiled {
        page: page(reader, source, root).map_err(|fault| vec![fault])?,
        scripts,
        definitions,
        flows,
    })
}

fn page(reader: &Reader, source: &Source, root: Node) -> Result<Size> {
    let attribute = |name| Some(format!(r#" {name}="{}""#, signs::escaped(root.attribute(name)?)));
    let size: String = ["width", "height", "viewBox"].into_iter().filter_map(attribute).collect();
    let unsized_page =
        || source.error(root.range(), "this drawing has no size").hint("give its page a width and a height");
    let empty = reader.parse(&format!(r#"<svg xmlns="{}"{size}/>"#, xml::NAMESPACE), &source.path);
    empty.ok().filter(|_| !size.is_empty()).map(|parsed| parsed.size()).ok_or_else(unsized_page)
}

impl Parter<'_> {
    fn written(&mut self, write: impl FnOnce(&mut Writer)) -> Script {
        write(&mut self.writer);
        std::mem::take(&mut self.writer.script)
    }

    fn can_part(&self, group: Node) -> bool {
        let has_effect = |name: &&str| {
            style::own(group, name).is_some_and(|it| !["1", "none", "normal", "auto"].contains(&it))
        };
        let is_styled = self.sheet_has_effects && group.has_attribute("class");
        let clips_by_size = style::own(group, "clip-path").is_some()
            && group.document().input_text().contains("objectBoundingBox");
        !has_blocks(group) && !EFFECTS.iter().any(has_effect) && !is_styled && !clips_by_size
    }

    /// `opening` and `closing` lie round each part.
    fn children(&mut self, group: Node, opening: &Script, closing: &str) {
        for child in group
            .children()
            .filter(|it| is_seen(*it) && !is_definition(*it) && xml::name(*it) != Some("style"))
        {
            let bindings = Bindings::of(child);
            if bindings.all.is_empty() && style::own(child, "display") == Some("none") {
                continue;
            }
            let script = self.written(|writer| writer.node(child));
            if script.fixed().is_some() {
                self.fixed.get_or_insert_default().append(&script);
                continue;
            }
            self.flush(opening, closing);
            if xml::name(child) == Some("g") && bindings.all.is_empty() && self.can_part(child) {
                let mut deeper = opening.clone();
                deeper.append(&self.written(|writer| drop(writer.open(child, &bindings))));
                self.children(child, &deeper, &format!("</g>{closing}"));
            } else {
                self.push(opening, &script, closing);
            }
        }
        self.flush(opening, closing);
    }

    fn flush(&mut self, opening: &Script, closing: &str) {
        if let Some(fixed) = self.fixed.take() {
            self.push(opening, &fixed, closing);
        }
    }

    fn push(&mut self, opening: &Script, objects: &Script, closing: &str) {
        let mut part = opening.clone();
        part.append(objects);
        part.markup(closing);
        self.scripts.push(part);
    }

    /// All that is referred to, or that a cell could name. What lies among blocks is in their part already.
    fn definitions(&mut self, root: Node, source: &Source) -> HashMap<String, Script> {
        let named: HashSet<&str> = signs::references(&source.text).collect();
        let clone_varies = root.descendants().filter(|node| xml::name(*node) == Some("use")).any(|node| {
            Bindings::of(node).get("href").is_some()
                || node.attributes().any(|it| it.name() == "href" && it.value().contains(['{', '%']))
        });
        let wanted = |node: &Node| {
            let is_defined = is_definition(*node) || node.parent().and_then(xml::name) == Some("defs");
            let is_wanted =
                node.attribute("id").is_some_and(|id| is_defined || clone_varies || named.contains(id));
            is_wanted
                && xml::name(*node) != Some("defs")
                && !node.ancestors().skip(1).any(|it| has_blocks(it) && xml::name(it) != Some("defs"))
        };
        let nodes = root.descendants().skip(1).filter(|node| is_seen(*node)).filter(wanted);
        let mut definitions = HashMap::new();
        for node in nodes {
            let script = self.written(|writer| writer.node(node));
            definitions.entry(node.attribute("id").unwrap_or_default().to_owned()).or_insert(script);
        }
        definitions
    }
}
