//! Reads the outline that a piece is cut along, which is the path with the id `cut`.

use kurbo::{PathEl, Shape as _};

use super::bindings::Bindings;
use super::script::SourceRange;
use super::shapes::path_of;
use super::writer::is_drawn;
use super::{Template, style};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::frame::subpaths;
use crate::geometry::{Mm, Path, Polygon, Size, Transform};
use crate::svg::xml::{self, Node};
use crate::svg::{PIXEL, Reader};

const ID: &str = "cut";
/// The cut's own line is a guide for the designer. Half of it would be left on the piece.
const NO_STROKE: &str = "<style>#cut,#cut *{stroke:none!important}</style>";
const MOST_NODES: usize = 500;
/// Ends that are nearer than this have met.
const MEETING: Mm = Mm(0.05);

pub struct Cut {
    /// It lies on the template's page, in millimetres.
    pub path: Path,
    /// Whether the path is painted, so that it is the piece's ground.
    pub is_filled: bool,
    pub range: SourceRange,
}

impl Template {
    /// Compiles a template for a piece with an outline of its own, and reads its `cut` if it has one.
    pub fn with_cut(reader: &Reader, mut source: Source) -> Result<Self, Vec<Diagnostic>> {
        let original = source.clone();
        let document = xml::parse(&original).map_err(|error| vec![error])?;
        let object = document.descendants().find(|node| node.attribute("id") == Some(ID));
        // At the end of the file, the rule moves no place that an error could name.
        if let Some(end) = source.text.rfind("</").filter(|_| object.is_some()) {
            source.text.insert_str(end, NO_STROKE);
        }
        let template = Self::new(reader, source, &[])?;
        let read = |object: Node| {
            Cut::read(object, template.page).map_err(|error| vec![original.locate(object.range(), error)])
        };
        Ok(Self { cut: object.map(read).transpose()?, ..template })
    }
}

impl Cut {
    fn read(object: Node, page: Size) -> Result<Self> {
        let fault = |what: &str, hint: &str| Diagnostic::new(format!("this outline {what}")).hint(hint);
        let varies = |node: Node| {
            let moves = |name: &str| !style::is_property(name);
            Bindings::of(node).all.iter().any(|binding| moves(binding.name))
                || node
                    .attributes()
                    .any(|it| it.name() != "style" && moves(it.name()) && it.value().contains('{'))
        };
        if object.ancestors().chain(object.descendants()).filter(Node::is_element).any(varies) {
            let hint =
                "give each outline a template of its own, and choose it with front = \"{{ shape }}.svg\"";
            return Err(fault("varies from piece to piece", hint));
        }
        let shapes: Vec<Node> =
            object.descendants().filter(|it| is_drawn(*it) && xml::name(*it) != Some("g")).collect();
        let one_path =
            || fault("is not one path", "in Inkscape, use Path ▸ Object to Path, and then Path ▸ Union");
        let [shape] = shapes[..] else { return Err(one_path()) };
        let root = object.document().root_element();
        let path = onto_page(root, page) * style::to_page(shape) * path_of(shape).ok_or_else(one_path)?;

        if subpaths(path.elements()).filter(|part| part.len() > 1).count() > 1 {
            return Err(fault(
                "has a hole, or several parts",
                "keep only its outer edge: use Path ▸ Break Apart",
            ));
        } else if path.elements().len() > MOST_NODES {
            return Err(fault(&format!("has more than {MOST_NODES} nodes"), "use Path ▸ Simplify"));
        } else if !page.rect().grown(page.longer()).contains(path.control_box().into()) {
            return Err(fault("lies far outside its page", "move it onto the page"));
        }
        let ends = [path.elements()[0].end_point(), path.elements().last().and_then(PathEl::end_point)];
        if let [Some(start), Some(end)] = ends
            && start.distance(end) > MEETING.0
        {
            let what = format!("is open: it starts at {}, and ends at {}", position(start), position(end));
            return Err(fault(&what, "join its two ends, or end its `d` with Z"));
        }
        // Any page is tried at one size, so that the work stays within bounds.
        let enlarged = Transform::scale(100.0 / page.longer().0);
        if let Some(at) = Polygon::of(&(enlarged * &path)).crossing() {
            let what = format!("crosses itself at {}", position(enlarged.inverse() * at));
            return Err(fault(&what, "move its nodes apart there, or use Path ▸ Union"));
        } else if path.area().abs() < page.area() * 1e-4 {
            return Err(fault("encloses nothing", "draw it round the piece"));
        }
        let mut path: Path = subpaths(path.elements()).next().into_iter().flatten().copied().collect();
        if path.elements().last() != Some(&PathEl::ClosePath) {
            path.close_path();
        }
        let is_shown = shape.ancestors().all(|node| style::own(node, "display") != Some("none"));
        let is_filled = is_shown && style::inherited(shape, "fill").is_some_and(|fill| fill != "none");
        Ok(Self { path, is_filled, range: object.range() })
    }
}

fn position(at: kurbo::Point) -> String {
    format!("{:.1}, {:.1} mm", at.x, at.y)
}

/// Maps a drawing's own units to millimetres on its page.
fn onto_page(root: Node, page: Size) -> Transform {
    let Some(view) = xml::view_box(root) else { return Transform::scale(PIXEL.0) };
    let [across, down] = [page.width.0 / view.w, page.height.0 / view.h];
    let is_stretched = root.attribute("preserveAspectRatio") == Some("none");
    let scale = if is_stretched {
        Transform::scale_non_uniform(across, down)
    } else {
        Transform::scale(across.min(down))
    };
    page.rect().centre().translation()
        * scale
        * Transform::translate((-view.x - view.w / 2.0, -view.y - view.h / 2.0))
}
