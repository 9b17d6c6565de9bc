//! Opens one object of a drawing as art of its own. Its path is the drawing's, with `#` and the object's id.

use std::path::{Path, PathBuf};

use kurbo::Shape as _;
use resvg::usvg::{self, Node};

use super::art::Drawing;
use super::paths::{path, rect, stroke_area, transform};
use super::plain::{self, Excerpt, Input};
use super::{Art, Reader, xml};
use crate::diagnostic::{Diagnostic, Result, Source, nearest_names, quoted};
use crate::geometry::{Mm, Rect, Transform};
use crate::hash::Digest;
use crate::world::Decoding;

/// An object is measured on this page, which leaves its units as they are.
const ANY_PAGE: Rect = Rect::mm(0.0, 0.0, 100.0, 100.0);

pub fn object_path(drawing: &Path, id: &str) -> PathBuf {
    let mut path = drawing.as_os_str().to_owned();
    path.push("#");
    path.push(id);
    path.into()
}

/// The reverse of [`object_path`].
fn split(path: &Path) -> Option<(PathBuf, &str)> {
    let (name, id) = path.file_name()?.to_str()?.rsplit_once('#')?;
    Some((path.with_file_name(name), id)).filter(|(drawing, _)| Reader::is_svg(drawing))
}

/// The objects and the symbols that have an id, by their ids.
fn named_objects<'a, 'input>(
    document: &'a xml::Document<'input>,
) -> impl Iterator<Item = (&'a str, xml::Node<'a, 'input>)> {
    let objects = document.root_element().descendants().skip(1).filter(|node| plain::can_be_cloned(*node));
    objects.filter_map(|node| Some((xml::attribute(node, "id")?, node)))
}

impl Reader<'_> {
    /// The ids by which objects can be taken from a drawing.
    pub fn object_ids(&self, drawing: &Path) -> Result<Vec<String>> {
        let source = self.world.decoded(drawing, xml::MAX_BYTES, Decoding::UTF_8)?;
        let document = xml::parse(&source)?;
        let ids = named_objects(&document).map(|(id, _)| id.to_owned());
        // Such an id could not be the end of a path.
        Ok(ids.filter(|id| !id.contains(['/', '\\', '#'])).collect())
    }

    /// Opens a file, or the object that an [`object_path`] names.
    pub fn art_or_object(&self, path: &Path) -> Result<Art> {
        self.nested_art_or_object(path, 0)
    }

    pub(super) fn nested_art_or_object(&self, path: &Path, nesting: usize) -> Result<Art> {
        let Some((drawing, id)) = split(path) else { return self.nested_art(path, nesting) };
        self.files.get(path.to_owned(), || {
            self.object(self.world.decoded(&drawing, xml::MAX_BYTES, Decoding::UTF_8)?, id, nesting)
        })
    }

    fn object(&self, source: Source, id: &str, nesting: usize) -> Result<Art> {
        let document = xml::parse(&source)?;
        let Some((_, node)) = named_objects(&document).find(|(known, _)| *known == id) else {
            let hint = nearest_names(id, named_objects(&document).map(|(known, _)| known));
            let unknown = Diagnostic::new(format!("no object has the id {}", quoted(id)));
            return Err(unknown.in_file(&source.path).hint(hint));
        };
        let resolve = |excerpt: &Excerpt, as_outlines| {
            let input = Input { excerpt: Some(excerpt), ..Input::of(&source, &document) };
            self.resolve(input, nesting, as_outlines, None).map_err(|error| error.located_in(&source))
        };
        let mut excerpt = Excerpt { id: id.to_owned(), area: ANY_PAGE };
        let area = match xml::view_box(node).filter(|_| xml::name(node) == Some("symbol")) {
            Some(view) => Some(Rect::mm(view.x, view.y, view.w, view.h)),
            None => bounds(resolve(&excerpt, true)?.tree.root(), Transform::IDENTITY),
        };
        excerpt.area = area.filter(|area| area.size().shorter() > Mm::EPSILON).ok_or_else(|| {
            let empty = source.error(node.range(), format!("the object {} shows nothing", quoted(id)));
            empty.hint("unhide it, or give that id to the object that is meant")
        })?;
        let parsed = resolve(&excerpt, false)?;
        let digest = Digest::of((&source.path, &source.text, id));
        Ok(Art::Drawing(Drawing { source, digest, parsed, own_size: None, excerpt: Some(excerpt) }.into()))
    }
}

/// The box that an editor shows round a group. usvg's own leaves out clips, and is loose round turned shapes.
fn bounds(group: &usvg::Group, outer: Transform) -> Option<Rect> {
    let to_page = outer * transform(group.transform());
    let of_child = |node: &Node| match node {
        Node::Group(inner) => bounds(inner, to_page),
        Node::Path(shape) => {
            let stroked = shape.stroke().and_then(|stroke| stroke_area(shape.data(), stroke, to_page));
            let outlines = stroked.into_iter().chain([path(shape.data(), to_page)]);
            outlines.map(|outline| Rect::from(outline.bounding_box())).reduce(Rect::union)
        }
        _ => node.bounding_box().map(|bounds| rect(bounds).transformed(to_page)),
    };
    let mut all = match group.filters_bounding_box() {
        Some(region) => rect(region.to_rect()).transformed(to_page),
        None => group.children().iter().filter_map(of_child).reduce(Rect::union)?,
    };
    if let Some(clip) = group.clip_path() {
        all = all.overlap(bounds(clip.root(), to_page * transform(clip.transform()))?)?;
    }
    if let Some(mask) = group.mask() {
        all = all.overlap(bounds(mask.root(), to_page)?)?;
    }
    Some(all)
}
