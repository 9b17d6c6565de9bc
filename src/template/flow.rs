//! Works out whether a text is a flow, which trikit wraps itself, and if so in what area and how aligned.

use kurbo::Shape as _;

use super::bindings::{Binding, Bindings};
use super::script::SourceRange;
use super::style::{self, length, unescaped_id};
use crate::diagnostic::{Diagnostic, quoted};
use crate::geometry::{Mm, Path, Point, Rect};
use crate::svg::xml::{self, Node};
use crate::svg::{Alignment, Lettering};

/// A text that trikit lays out. Its lengths are in the text's own units, although their type is `Mm`.
pub struct Flow {
    pub range: SourceRange,
    pub area: TextArea,
    /// What a binding asks for. Without one, each paragraph is aligned as its style says.
    pub alignment: Option<Alignment>,
    /// Whether `text-anchor` aligns it, if `text-align` does not.
    pub heeds_anchor: bool,
    /// The share of a box's spare height that lies above the text: 0, 0.5 or 1.
    pub valign: f64,
    /// Whether an editor has wrapped it, so that its spans are merely the lines that the editor made.
    pub was_wrapped: bool,
    /// Whether it prints a value, and not only its own words.
    pub shows_cell: bool,
}

#[derive(Clone, Copy)]
pub enum TextArea {
    Box(Rect),
    /// The text runs down from `anchor`, which is on its first baseline. Without a width it is not wrapped.
    Column {
        anchor: Point,
        width: Option<Mm>,
    },
}

/// A result whose error comes with its place in the template.
type Located<T> = Result<T, (SourceRange, Diagnostic)>;

impl Flow {
    /// Returns `None` for a text that is not wrapped, and cannot hold icons.
    pub fn of(text: Node, bindings: &Bindings, has_markdown: bool) -> Located<Option<Self>> {
        let first_span =
            text.descendants().find(|node| matches!(xml::name(*node), Some("tspan" | "flowPara")));
        // An editor wraps a text in one of three ways: SVG 2's `shape-inside` and `inline-size`, or the
        // `<flowRegion>` of older versions of Inkscape.
        let shape_id = style::own(text, "shape-inside").and_then(|url| url.split(['#', ')']).nth(1));
        let width = style::own(text, "inline-size").and_then(length).filter(|width| *width > 0.0).map(Mm);
        let region = text.children().find(|child| xml::name(*child) == Some("flowRegion"));

        let area = if let Some(binding) = bindings.get("box") {
            TextArea::Box(named_box(text, binding)?)
        } else if let Some(id) = shape_id {
            let padding = Mm(style::own(text, "shape-padding").and_then(length).unwrap_or_default());
            TextArea::Box(editors_box(text, by_id(text, id.trim_matches(['"', '\''])))?.grown(-padding))
        } else if let Some(region) = region {
            TextArea::Box(editors_box(text, shape_of_region(region))?)
        } else if width.is_some() {
            // An editor's wrapping moves the spans, and leaves the anchor with the text.
            TextArea::Column { anchor: first_position([Some(text), first_span]), width }
        } else if has_markdown && stands_in_plain_lines(text) {
            TextArea::Column { anchor: first_position([first_span, Some(text)]), width }
        } else {
            return Ok(None);
        };

        let bound_align = bound_share(bindings.get("align"), &["left", "center", "right", "justify"])?;
        let is_justified = bindings.get("align").is_some_and(|it| it.word().eq_ignore_ascii_case("justify"));
        let bound_valign = bound_share(bindings.get("valign"), &["top", "middle", "bottom"])?;
        Ok(Some(Self {
            range: text.range(),
            area,
            alignment: bound_align.map(|share| Alignment { share, is_justified }),
            heeds_anchor: shape_id.is_none(),
            valign: bound_valign.unwrap_or(0.0),
            was_wrapped: shape_id.is_some() || region.is_some() || width.is_some(),
            shows_cell: false,
        }))
    }

    /// The alignment of a paragraph that starts in this lettering.
    pub fn alignment_of(&self, first: &Lettering) -> Alignment {
        let by_text_align = first.text_align().filter(|_| matches!(self.area, TextArea::Box(_)));
        self.alignment.or(by_text_align).unwrap_or_else(|| first.anchor(self.heeds_anchor))
    }
}

/// Whether a flow could stand in for an unwrapped text. A flow's lines are level, and start at its `x` and `y`.
fn stands_in_plain_lines(text: Node) -> bool {
    let is_vertical = style::inherited(text, "writing-mode").is_some_and(|mode| mode.starts_with(['t', 'v']));
    let is_unusual = |node: Node| {
        xml::name(node) == Some("textPath")
            || ["rotate", "textLength"].iter().any(|name| node.has_attribute(*name))
    };
    let shifts = |node: Node| {
        ["dx", "dy"]
            .into_iter()
            .filter_map(move |name| node.attribute(name))
            .any(|shift| length(shift) != Some(0.0))
    };
    let mut before_words = text.descendants().take_while(|node| !xml::has_words(*node));
    !is_vertical && !text.descendants().any(is_unusual) && !before_words.any(shifts)
}

/// The share of the spare room that an alignment puts before the text.
fn share_before(alignment: &str) -> Option<f64> {
    match alignment {
        "left" | "start" | "top" => Some(0.0),
        "center" | "centre" | "middle" => Some(0.5),
        "right" | "end" | "bottom" => Some(1.0),
        _ => None,
    }
}

/// [`share_before`] for an `align` or `valign` binding. An error suggests one of `choices`.
fn bound_share(binding: Option<&Binding>, choices: &[&str]) -> Located<Option<f64>> {
    let Some(binding) = binding else { return Ok(None) };
    let word = binding.word().to_lowercase();
    match share_before(&word) {
        Some(share) => Ok(Some(share)),
        None if word == "justify" && choices.contains(&"justify") => Ok(Some(0.0)),
        None => {
            Err((binding.range.clone(), Diagnostic::unknown(binding.name, &word, choices.iter().copied())))
        }
    }
}

/// Takes each of `x` and `y` from the first of the nodes that has it.
fn first_position(nodes: [Option<Node>; 2]) -> Point {
    let first =
        |axis| nodes.iter().flatten().find_map(|node| length(node.attribute(axis)?)).unwrap_or_default();
    Point::mm(first("x"), first("y"))
}

fn by_id<'a, 'input>(node: Node<'a, 'input>, id: &str) -> Option<Node<'a, 'input>> {
    node.document().descendants().find(|other| other.attribute("id") == Some(id))
}

/// The shape in a `<flowRegion>`, or the original if that is a clone.
fn shape_of_region<'a, 'input>(region: Node<'a, 'input>) -> Option<Node<'a, 'input>> {
    let shape = region.first_element_child()?;
    match shape.attributes().find(|attribute| attribute.name() == "href") {
        Some(href) => by_id(region, href.value().trim_start_matches('#')),
        None => Some(shape),
    }
}

/// The box of the shape in which an editor has wrapped `text`.
fn editors_box(text: Node, shape: Option<Node>) -> Located<Rect> {
    if let Some(shape) = shape
        && xml::name(shape) == Some("rect")
        && let Some(rect) = bounds(shape)
    {
        // An editor fits the lines into round corners. That hardly moves them unless those are large.
        let radius =
            ["rx", "ry"].into_iter().filter_map(|name| length(shape.attribute(name)?)).reduce(f64::min);
        let letter = style::inherited(text, "font-size").and_then(length);
        if radius.zip(letter).is_some_and(|(radius, letter)| radius > letter) {
            let hint = "make the corners of its frame sharp, or flow it into a rectangle of its own";
            return Err((
                text.range(),
                Diagnostic::new("text cannot be wrapped into round corners").hint(hint),
            ));
        }
        return Ok(rect.transformed(style::transform(shape)));
    }
    let hint = "drag a box with the text tool, or flow it into a rectangle";
    Err((text.range(), Diagnostic::new("text can only be wrapped in a rectangle").hint(hint)))
}

/// The box of a `<rect>`, or of a `<path>`, since some programs export a rectangle as one.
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

/// The box of the shape that a `box` binding names, in the coordinates of `text`.
fn named_box(text: Node, binding: &Binding) -> Located<Rect> {
    let wanted = binding.word();
    let mut other_ids = Vec::new();
    for shape in text.document().descendants() {
        let Some(id) = shape.attribute("id").map(unescaped_id) else { continue };
        let Some(rect) = bounds(shape) else { continue };
        if id == wanted || id == wanted.replace(' ', "_") {
            return Ok(rect.transformed(style::to_page(text).inverse() * style::to_page(shape)));
        }
        if xml::name(shape) == Some("rect") {
            other_ids.push(id);
        }
    }
    let suggestion = Diagnostic::unknown("id", wanted, other_ids.iter().take(20).map(String::as_str)).hint;
    let hint = suggestion.filter(|_| !other_ids.is_empty()).unwrap_or("draw one, and give it that id".into());
    let problem = Diagnostic::new(format!("no rectangle has the id {}", quoted(wanted))).hint(hint);
    Err((binding.range.clone(), problem))
}
