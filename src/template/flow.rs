//! Works out whether a text is a flow, which trikit wraps itself, and if so in what area and how aligned.

use kurbo::Shape as _;

use super::bindings::{Binding, Bindings};
use super::keywords::{self, KEYWORD_RUNS};
use super::script::SourceRange;
use super::shapes::path_of;
use super::style::{self, length, unescaped_id};
use crate::diagnostic::{Diagnostic, quoted};
use crate::geometry::{Mm, Path, Point, Polygon, Rect};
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
    /// The space between two paragraphs, as a share of a line's height.
    pub paragraph_gap: f64,
    /// Whether a sample says how heavy its bold is, and whether one says how slanted its italics are.
    pub has_samples: [bool; 2],
    /// Whether an editor has wrapped it, so that its spans are merely the lines that the editor made.
    pub was_wrapped: bool,
    /// Whether it prints a value, and not only its own words.
    pub shows_cell: bool,
}

pub enum TextArea {
    Box(Rect),
    /// Each line is as wide as the shape is at its height.
    Shape(Polygon),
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
            named_area(text, binding)?
        } else if let Some(id) = shape_id {
            let padding = Mm(style::own(text, "shape-padding").and_then(length).unwrap_or_default());
            editors_area(text, by_id(text, id.trim_matches(['"', '\''])), padding)?
        } else if let Some(region) = region {
            editors_area(text, shape_of_region(region), Mm::ZERO)?
        } else if width.is_some() {
            // An editor's wrapping moves the spans, and leaves the anchor with the text.
            TextArea::Column { anchor: first_position([Some(text), first_span]), width }
        } else if has_markdown && stands_in_plain_lines(text) {
            TextArea::Column { anchor: first_position([first_span, Some(text)]), width }
        } else if let Some(idle) =
            ["paragraph-gap", "bold", "italic"].iter().find_map(|name| bindings.get(name))
        {
            let error =
                Diagnostic::new(format!("`{}` needs a text that wraps, or that has `| markdown`", idle.name));
            return Err((idle.range.clone(), error.hint("give this text a `box`")));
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
            paragraph_gap: bindings.get("paragraph-gap").map_or(Ok(0.0), paragraph_gap)?,
            has_samples: KEYWORD_RUNS
                .map(|(name, _)| bindings.get(name).and_then(|it| keywords::sample(text, it)).is_some()),
            was_wrapped: shape_id.is_some() || region.is_some() || width.is_some(),
            shows_cell: false,
        }))
    }

    /// The alignment of a paragraph that starts in this lettering.
    pub fn alignment_of(&self, first: &Lettering) -> Alignment {
        let by_text_align = first.text_align().filter(|_| !matches!(self.area, TextArea::Column { .. }));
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

fn paragraph_gap(binding: &Binding) -> Located<f64> {
    binding.word().parse().ok().filter(|lines| (0.0..=5.0).contains(lines)).ok_or_else(|| {
        let error = Diagnostic::new("`paragraph-gap` needs a number of lines, from 0 to 5");
        (binding.range.clone(), error.hint("for half a line, write paragraph-gap = 0.5"))
    })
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

/// The room inside `path`. It is a plain box if the path fills at least the share `squareness` of its bounds.
fn area_inside(text: Node, path: &Path, padding: Mm, squareness: f64) -> Located<TextArea> {
    /// A finer or larger shape would take too long to measure.
    const MOST_SIDES: usize = 2000;
    const LONGEST: f64 = 50_000.0;
    let bounds = path.bounding_box();
    if path.area().abs() >= bounds.area() * squareness {
        return Ok(TextArea::Box(Rect::from(bounds).grown(-padding)));
    }
    let parts = path.elements().iter().filter(|element| matches!(element, kurbo::PathEl::MoveTo(_))).count();
    let is_small = path.perimeter(1.0) + padding.0.abs() < LONGEST;
    let polygon =
        (parts == 1 && is_small).then(|| Polygon::of(path)).filter(|it| it.sides.len() <= MOST_SIDES);
    let Some(polygon) = polygon else {
        let error =
            Diagnostic::new("text cannot be wrapped in a shape that has several parts, or so much detail");
        return Err((text.range(), error.hint("flow it into a plain shape that has no fill")));
    };
    Ok(TextArea::Shape(if padding > Mm::ZERO { Polygon::of(&polygon.offset(-padding)) } else { polygon }))
}

/// The room in the shape in which an editor has wrapped `text`.
fn editors_area(text: Node, shape: Option<Node>, padding: Mm) -> Located<TextArea> {
    let Some((shape, path)) = shape.and_then(|shape| Some((shape, path_of(shape)?))) else {
        let hint = "drag a box with the text tool, or flow it into a rectangle, a circle or a path";
        return Err((text.range(), Diagnostic::new("text can only be wrapped in a shape").hint(hint)));
    };
    // An editor fits the lines into round corners. That hardly moves them unless those are large.
    let radius = ["rx", "ry"].into_iter().filter_map(|name| length(shape.attribute(name)?)).reduce(f64::min);
    let letter = style::inherited(text, "font-size").and_then(length);
    let has_large_corners = radius.zip(letter).is_some_and(|(radius, letter)| radius > letter);
    let is_box = xml::name(shape) == Some("rect") && !has_large_corners;
    area_inside(text, &(style::transform(shape) * path), padding, if is_box { 0.0 } else { 0.9999 })
}

/// The room in the shape that a `box` binding names, in the coordinates of `text`.
fn named_area(text: Node, binding: &Binding) -> Located<TextArea> {
    let wanted = binding.word();
    let mut other_ids = Vec::new();
    for shape in text.document().descendants() {
        let Some(id) = shape.attribute("id").map(unescaped_id) else { continue };
        let Some(path) = path_of(shape) else { continue };
        if id == wanted || id == wanted.replace(' ', "_") {
            let to_text = style::to_page(text).inverse() * style::to_page(shape);
            // Some programs export a rectangle as a path, with its round corners.
            let squareness = if xml::name(shape) == Some("rect") { 0.0 } else { 0.9 };
            return area_inside(text, &(to_text * path), Mm::ZERO, squareness);
        }
        if xml::name(shape) != Some("path") {
            other_ids.push(id);
        }
    }
    let suggestion = Diagnostic::unknown("id", wanted, other_ids.iter().take(20).map(String::as_str)).hint;
    let hint = suggestion.filter(|_| !other_ids.is_empty()).unwrap_or("draw one, and give it that id".into());
    let problem = Diagnostic::new(format!("no shape has the id {}", quoted(wanted))).hint(hint);
    Err((binding.range.clone(), problem))
}
