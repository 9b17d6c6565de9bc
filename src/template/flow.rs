//! The room and the manner of a text that trikit sets.

use kurbo::Shape as _;

use super::bindings::{Binding, Bindings};
use super::script::Span;
use super::style::{self, length, unescaped_id};
use crate::diagnostic::{Diagnostic, quoted};
use crate::geometry::{Mm, Path, Point, Rect};
use crate::svg::xml::{self, Node};

/// Lengths are in the text's own units.
pub struct Flow {
    pub span: Span,
    pub room: Room,
    /// The share of the spare width that lies to the left.
    pub align: f64,
    pub is_justified: bool,
    /// The share of the spare height that lies above.
    pub valign: f64,
    /// Whether an editor has wrapped it, and saved the lines that it made.
    pub was_wrapped: bool,
    /// For the text itself, and then for each run.
    pub line_heights: Vec<LineHeight>,
}

#[derive(Clone, Copy)]
pub enum Room {
    Box(Rect),
    /// From the first baseline down, about its anchor.
    Column {
        anchor: Point,
        width: Option<Mm>,
    },
}

#[derive(Clone, Copy)]
pub enum LineHeight {
    Ems(f64),
    Fixed(Mm),
}

type Located<T> = Result<T, (Span, Diagnostic)>;

impl LineHeight {
    pub fn of(run: Node) -> Self {
        let text = style::inherited(run, "line-height").unwrap_or_default();
        let number = |suffix| text.strip_suffix(suffix).and_then(|number: &str| number.parse::<f64>().ok());
        let ems = number("").or(number("em")).or(number("%").map(|percent| percent / 100.0));
        // Inkscape's `normal`.
        ems.map(Self::Ems).or(length(text).map(|it| Self::Fixed(Mm(it)))).unwrap_or(Self::Ems(1.25))
    }
}

impl Flow {
    /// `None` for a text that usvg can set.
    pub fn of(text: Node, bindings: &Bindings, has_markdown: bool) -> Located<Option<Self>> {
        let first_span =
            text.descendants().find(|node| matches!(xml::name(*node), Some("tspan" | "flowPara")));
        let property =
            |name| first_span.and_then(|span| style::own(span, name)).or(style::inherited(text, name));
        let inside = style::own(text, "shape-inside").and_then(|shape| shape.split(['#', ')']).nth(1));
        let region = text.children().find(|child| xml::name(*child) == Some("flowRegion"));
        let padding = Mm(style::own(text, "shape-padding").and_then(length).unwrap_or_default());
        let width = style::own(text, "inline-size").and_then(length).filter(|width| *width > 0.0).map(Mm);
        let own_box = |shape: Option<Node>| {
            let rect = shape
                .filter(|it| xml::name(*it) == Some("rect"))
                .and_then(|it| Some(bounds(it)?.transformed(style::transform(it))));
            let problem = Diagnostic::new("text can only be wrapped in a rectangle");
            rect.ok_or((
                text.range(),
                problem.hint("drag a box with the text tool, or flow it into a rectangle"),
            ))
        };
        let room = match (bindings.get("box"), inside, region) {
            (Some(binding), ..) => Room::Box(named_box(text, binding)?),
            (_, Some(id), _) => {
                Room::Box(own_box(by_id(text, id.trim_matches(['"', '\''])))?.grown(-padding))
            }
            (.., Some(region)) => {
                let shape = region.first_element_child();
                let cloned = shape.and_then(|it| it.attributes().find(|it| it.name() == "href"));
                Room::Box(own_box(
                    cloned.map_or(shape, |it| by_id(text, it.value().trim_start_matches('#'))),
                )?)
            }
            _ if width.is_some() || has_markdown => {
                // An editor's own wrapping moves the spans, and leaves the anchor with the text.
                let holders = [first_span.filter(|_| width.is_none()), Some(text), first_span];
                let at = |axis| {
                    holders
                        .iter()
                        .flatten()
                        .find_map(|node| length(node.attribute(axis)?))
                        .unwrap_or_default()
                };
                Room::Column { anchor: Point::mm(at("x"), at("y")), width }
            }
            _ => return Ok(None),
        };
        let anchored = share(property("text-anchor").unwrap_or_default()).unwrap_or(0.0);
        let aligned = property("text-align").filter(|_| matches!(room, Room::Box(_)));
        let chosen = |name, known: [&str; 3], more: &[&str]| {
            let Some(binding) = bindings.get(name) else { return Ok(None) };
            let word = binding.word().to_lowercase();
            let unknown = || Diagnostic::unknown(name, &word, known.into_iter().chain(more.iter().copied()));
            share(&word)
                .or(more.contains(&&*word).then_some(0.0))
                .map(Some)
                .ok_or_else(|| (binding.span.clone(), unknown()))
        };
        let wraps_itself = inside.is_some() || region.is_some();
        let usual = aligned.and_then(share).unwrap_or(if inside.is_some() { 0.0 } else { anchored });
        Ok(Some(Self {
            span: text.range(),
            room,
            align: chosen("align", ["left", "center", "right"], &["justify"])?.unwrap_or(usual),
            is_justified: bindings.get("align").map(Binding::word).or(aligned) == Some("justify"),
            valign: chosen("valign", ["top", "middle", "bottom"], &[])?.unwrap_or(0.0),
            was_wrapped: wraps_itself || width.is_some(),
            line_heights: Vec::new(),
        }))
    }
}

fn share(word: &str) -> Option<f64> {
    match word {
        "left" | "start" | "top" => Some(0.0),
        "center" | "centre" | "middle" => Some(0.5),
        "right" | "end" | "bottom" => Some(1.0),
        _ => None,
    }
}

fn by_id<'a, 'input>(node: Node<'a, 'input>, id: &str) -> Option<Node<'a, 'input>> {
    node.document().descendants().find(|other| other.attribute("id") == Some(id))
}

/// Some programs export a rectangle as a path.
fn bounds(shape: Node) -> Option<Rect> {
    let side = |name| shape.attribute(name).and_then(length);
    match xml::name(shape)? {
        "rect" => Some(Rect::mm(
            side("x").unwrap_or(0.0),
            side("y").unwrap_or(0.0),
            side("width")?,
            side("height")?,
        )),
        "path" => Some(Path::from_svg(shape.attribute("d")?).ok()?.bounding_box().into()),
        _ => None,
    }
}

fn named_box(text: Node, binding: &Binding) -> Located<Rect> {
    let shapes = || {
        text.document()
            .descendants()
            .filter_map(|node| Some((node, unescaped_id(node.attribute("id")?), bounds(node)?)))
    };
    let wanted = binding.word();
    let found =
        shapes().find(|(_, id, _)| id == wanted || *id == wanted.replace(' ', "_")).ok_or_else(|| {
            let ids: Vec<String> = shapes()
                .filter(|(node, ..)| xml::name(*node) == Some("rect"))
                .map(|(_, id, _)| id)
                .take(20)
                .collect();
            let hint = Diagnostic::unknown("id", wanted, ids.iter().map(String::as_str))
                .hint
                .filter(|_| !ids.is_empty());
            let problem = Diagnostic::new(format!("no rectangle has the id {}", quoted(wanted)));
            (binding.span.clone(), problem.hint(hint.unwrap_or("draw one, and give it that id".into())))
        });
    found.map(|(shape, _, rect)| rect.transformed(style::to_page(text).inverse() * style::to_page(shape)))
}
