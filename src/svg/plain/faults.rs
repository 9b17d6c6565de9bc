//! Words what cannot be drawn, and finds its place in the user's file.

use std::collections::{BTreeMap, BTreeSet};

use resvg::usvg::filter::{Filter, Kind, Primitive};
use resvg::usvg::{self, Tree};

use super::style::Setting;
use super::{Object, list};
use crate::diagnostic::{Diagnostic, Source, quoted};
use crate::svg::xml::{self, Document, Node};

/// The most misprints that are told of one drawing. Finding each one's line takes a pass over the file.
const MOST_MISPRINTS: usize = 100;
/// Starts the id of a group that is put round a faulty object, to learn where that lies.
pub const FAULTY: &str = "~faulty";
/// The attribute by which an element of a filled part tells an offset in its template.
pub const PLACE_IN_TEMPLATE: &str = "data-trikit";
pub const BITMAP: &str = "make the object a picture: in Inkscape, choose Edit > Make a Bitmap Copy";

/// Where something is written.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    pub file: usize,
    /// The offset of its element. In a filled part, only [`PLACE_IN_TEMPLATE`] gives one that fits the template.
    start: Option<usize>,
    id: Option<String>,
    written: String,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fault {
    spot: Spot,
    subject: String,
    /// What is said of the subject.
    cause: String,
    hint: String,
}

#[derive(Default)]
pub struct Faults {
    numbers: BTreeMap<Fault, usize>,
    /// The numbers of the faults of each faulty object. Those of the drawing as a whole come last.
    by_object: Vec<BTreeSet<usize>>,
    /// The files other than the drawing itself.
    sources: Vec<Source>,
}

impl Spot {
    pub fn new(object: Object, written: &str) -> Self {
        let start = if object.file.input.is_filled {
            object.node.attribute(PLACE_IN_TEMPLATE).and_then(|offset| offset.parse().ok())
        } else {
            Some(object.node.range().start)
        };
        Self {
            file: object.file.number,
            start,
            id: xml::attribute(object.node, "id").map(str::to_owned),
            written: written.chars().take(200).collect(),
        }
    }

    /// Points at the words within their element if they are there, or else in a style sheet.
    pub fn locate(&self, diagnostic: Diagnostic, source: &Source) -> Diagnostic {
        let text = &source.text;
        let by_id = |id: &String| {
            let at = [format!("id=\"{id}\""), format!("id='{id}'")].iter().find_map(|id| text.find(id))?;
            text[..at].rfind('<')
        };
        let start = self.start.or_else(|| self.id.as_ref().and_then(by_id));
        let in_tag =
            start.and_then(|start| Some(start + text[start..].split('>').next()?.find(&self.written)?));
        match (in_tag.or_else(|| text.find(&self.written)), start) {
            (Some(at), _) => source.locate(at..at + self.written.len(), diagnostic),
            (None, Some(at)) => source.locate(at..at + 1, diagnostic),
            (None, None) => diagnostic.in_file(&source.path),
        }
    }
}

impl Fault {
    pub fn new(object: Object, written: &str, cause: impl Into<String>, hint: impl Into<String>) -> Self {
        // Only the text as a whole is an object to an editor.
        let node =
            object.node.ancestors().find(|node| xml::name(*node) == Some("text")).unwrap_or(object.node);
        let subject = match xml::attribute(node, "id") {
            _ if node.parent_element().is_none() => "this drawing".into(),
            Some(id) => format!("the object {}", quoted(id)),
            None => format!("this <{}>", object.name()),
        };
        Self { spot: Spot::new(object, written), subject, cause: cause.into(), hint: hint.into() }
    }

    /// An element that is not on the list, or that lies where it has no meaning.
    pub fn element(object: Object) -> Self {
        let (what, hint) = described(object.name());
        let cause = format!("is {what}, which cannot be printed");
        Self::new(object, &format!("<{}", object.name()), cause, hint)
    }

    /// An attribute, a property or a value that is not on the list.
    pub fn setting(setting: &Setting) -> Self {
        let declaration = setting.declaration;
        let words =
            list::property(declaration.name).map(|(_, kind)| kind).or(list::attribute(declaration.name));
        let hint = match words {
            _ if declaration.value.contains("var(") => {
                "give the variable a value, or write one in its place".into()
            }
            None => format!("remove it, or {BITMAP}"),
            Some(kind) => format!("remove it, or write {}", kind.expected()),
        };
        let cause = format!("has {}, which cannot be printed", quoted(declaration.written));
        Self::new(setting.object, declaration.written, cause, hint)
    }
}

/// What a user calls an element that is not drawn, and the cure.
pub fn described(name: &str) -> (String, &'static str) {
    let (what, hint) = match name {
        "flowRoot" => ("wrapped text in an icon or a picture", "in Inkscape, choose Text > Convert to Text"),
        "meshgradient" | "meshGradient" | "mesh" => ("a mesh gradient", BITMAP),
        "feTile" => ("a filter that tiles", "use a pattern instead"),
        "tref" => ("a clone of a text's words", "type the words in"),
        "hatch" => ("a hatch", "use a pattern instead"),
        "solidcolor" | "solidColor" => ("a named solid colour", "use the colour itself"),
        "foreignObject" => (
            "embedded HTML",
            "export text as SVG text, and an angular gradient or a background blur as a picture",
        ),
        "set" | "animate" | "animateTransform" | "animateMotion" | "animateColor" => {
            ("an animation", "remove it, and draw the moment that is to be printed")
        }
        _ => return (format!("a <{name}> in this place"), "remove it, or save the drawing as plain SVG"),
    };
    (what.into(), hint)
}

impl Faults {
    pub fn number(&mut self, fault: Fault) -> usize {
        let next = self.numbers.len();
        *self.numbers.entry(fault).or_insert(next)
    }

    /// Returns the id of the group that is to go round the object.
    pub fn add_object(&mut self, faults: BTreeSet<usize>) -> String {
        self.by_object.push(faults);
        format!("{FAULTY}{}", self.by_object.len() - 1)
    }

    pub fn objects(&self) -> usize {
        self.by_object.len()
    }

    pub fn forget_objects_after(&mut self, count: usize) {
        self.by_object[count..].fill(BTreeSet::new());
    }

    pub fn with_sources(self, sources: Vec<Source>) -> Self {
        Self { sources, ..self }
    }

    /// The faults that would show, now that usvg has made `tree`. People keep sketches beside the page.
    pub fn misprints(mut self, tree: &Tree, drawing: &Source) -> Vec<Diagnostic> {
        let size = tree.size();
        // This is more than any bleed.
        let reach = size.width().max(size.height()) / 5.0;
        if let Some(page) = size.to_non_zero_rect(0.0, 0.0).to_rect().outset(reach, reach) {
            self.look_over(tree.root(), page);
        }
        let shown: BTreeSet<usize> = self.by_object.into_iter().flatten().collect();
        let faults = self.numbers.into_iter().filter(|(_, number)| shown.contains(number));
        let mut misprints = Vec::new();
        // Many objects may get one fault from one rule of a style sheet.
        let mut told = BTreeSet::new();
        for (Fault { spot, subject, cause, hint }, _) in faults.take(MOST_MISPRINTS) {
            let source = spot.file.checked_sub(1).map_or(drawing, |linked| &self.sources[linked]);
            let misprint = spot.locate(Diagnostic::new(format!("{subject} {cause}")).hint(hint), source);
            if told.insert((
                spot.file,
                misprint.place.as_ref().map(|place| (place.line, place.column)),
                cause,
            )) {
                misprints.push(misprint.misprint());
            }
        }
        misprints
    }

    /// Forgets the faults of what lies beside the page, and adds those that take an object's bounds to find.
    fn look_over(&mut self, group: &usvg::Group, page: usvg::Rect) {
        let is_beside =
            || group.abs_layer_bounding_box().is_some_and(|it| it.to_rect().intersect(&page).is_none());
        if let Some(number) = group.id().strip_prefix(FAULTY).and_then(|rest| rest.parse::<usize>().ok())
            && is_beside()
        {
            self.by_object[number].clear();
        }
        if has_cropped_blur(group) && !is_beside() {
            let id = [group.id(), group.children()[0].id()].into_iter().find(|id| !id.is_empty());
            let number = self.number(Fault {
                spot: Spot { file: 0, start: None, id: id.map(str::to_owned), written: "filter".into() },
                subject: id.map_or("an object".into(), |id| format!("the object {}", quoted(id))),
                cause: "has a blur whose region is too small for it, and would print too faint".into(),
                hint: "enlarge the filter's region: in Inkscape, under Filters > Filter Editor".into(),
            });
            self.add_object([number].into());
        }
        for node in group.children() {
            if let usvg::Node::Group(inner) = node {
                self.look_over(inner, page);
            }
        }
    }
}

/// resvg blurs within a filter's region, and loses what spreads out of it. Editors crop only afterwards.
fn has_cropped_blur(group: &usvg::Group) -> bool {
    let crops = |filter: &Filter, object: usvg::Rect| {
        let Some(Kind::GaussianBlur(blur)) = filter.primitives().first().map(Primitive::kind) else {
            return false;
        };
        let region = filter.rect();
        let across = (object.left() - region.left()).min(region.right() - object.right());
        let down = (object.top() - region.top()).min(region.bottom() - object.bottom());
        let margins = [(across, blur.std_dev_x().get()), (down, blur.std_dev_y().get())];
        margins.iter().any(|(margin, deviation)| *deviation > 0.0 && *margin < deviation / 3.0)
    };
    let Some(first) = group.filters().first() else { return false };
    !has_text(group) && group.stroke_bounding_box().is_some_and(|object| crops(first, object))
        || group.filters().windows(2).any(|pair| crops(&pair[1], pair[0].rect().to_rect()))
}

/// Under a filter, a text that is still a text is only a stand-in, and has other bounds than its words.
fn has_text(group: &usvg::Group) -> bool {
    group.children().iter().any(|node| match node {
        usvg::Node::Group(inner) => has_text(inner),
        _ => matches!(node, usvg::Node::Text(_)),
    })
}

/// What a file says outside its objects that would change how it looks.
pub fn page_misprints(source: &Source, document: &Document) -> Vec<Diagnostic> {
    let mut misprints = Vec::new();
    let mut refuse = |node: Node, message: &str, hint| {
        misprints.push(source.error(node.range(), message).hint(hint).misprint());
    };
    for node in document.root().children() {
        if node.pi().is_some_and(|instruction| instruction.target == "xml-stylesheet") {
            refuse(
                node,
                "a style sheet in another file is not read",
                "copy its rules into a <style> element",
            );
        }
    }
    // Inkscape keeps its pages, and their colour, in this element.
    for view in document.root_element().children().filter(|node| node.has_tag_name("namedview")) {
        if let Some(page) = view.children().filter(|node| node.has_tag_name("page")).nth(1) {
            let hint =
                "save each page as a file of its own: in Inkscape, choose File > Export > Batch Export";
            refuse(page, "this drawing has a second page, and only one can be printed", hint);
        }
        let is_opaque = view.attribute("pageopacity").and_then(|text| text.parse::<f64>().ok()) > Some(0.0);
        let color = view.attribute("pagecolor").and_then(|text| text.parse::<svgtypes::Color>().ok());
        if is_opaque && color.is_some_and(|color| color != svgtypes::Color::white()) {
            let hint = "draw a rectangle of that colour behind everything, and make the page white or clear";
            refuse(view, "the colour of an Inkscape page cannot be printed", hint);
        }
    }
    misprints
}
