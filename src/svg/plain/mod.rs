//! Rewrites a drawing as plain SVG, which holds only what is on the [`list`].
//!
//! usvg passes over whatever it does not know, so it is never given a user's own text. The plain drawing has
//! its styles worked out, and a copy of each definition that it uses, from whichever file. Only what shows
//! is visited, so hidden layers and unused definitions may hold anything. All else is a misprint.

mod css;
mod exceptions;
mod excerpt;
mod faults;
pub mod lighting;
mod links;
mod list;
mod strokes;
mod style;
#[cfg(test)]
mod tests;
mod text;
mod values;
mod writer;

use std::cell::OnceCell;

use rustc_hash::{FxHashMap, FxHashSet};

use self::css::Sheet;
pub use self::excerpt::Excerpt;
pub use self::faults::{Faults, PLACE_IN_TEMPLATE, page_misprints};
pub use self::strokes::HAIRLINE_MITRE_LIMIT;
use self::writer::Writer;
pub use self::writer::{expands_too_far, limit_shapes};
use super::xml::{self, Document, Node};
use crate::diagnostic::{Diagnostic, Result, Source};

/// How many files may lie between a drawing and an object that it uses.
const MAX_LINKS: usize = 4;

/// A drawing to rewrite.
#[derive(Clone, Copy)]
pub struct Input<'a> {
    pub source: &'a Source,
    pub document: &'a Document<'a>,
    /// Whether `document` is a filled part of the template `source`, and not `source` itself.
    pub is_filled: bool,
    /// Without one, the whole drawing shows.
    pub excerpt: Option<&'a Excerpt>,
}

impl<'a> Input<'a> {
    /// All of a file, as it is written.
    pub fn of(source: &'a Source, document: &'a Document<'a>) -> Self {
        Self { source, document, is_filled: false, excerpt: None }
    }
}

pub struct Plain {
    pub text: String,
    pub faults: Faults,
}

/// The drawing, or another file that it takes objects from.
struct File<'a> {
    /// The drawing itself is 0.
    number: usize,
    /// Its path from the drawing, as an `href`.
    href: &'a str,
    input: Input<'a>,
    sheet: Sheet<'a>,
    ids: FxHashMap<&'a str, Node<'a, 'a>>,
    written_ids: OnceCell<FxHashSet<&'a str>>,
}

/// An element, with the file that it is in.
#[derive(Clone, Copy)]
pub struct Object<'a> {
    file: &'a File<'a>,
    node: Node<'a, 'a>,
}

impl<'a> File<'a> {
    fn new(number: usize, href: &'a str, input: Input<'a>, css: &'a str) -> Self {
        let mut ids = FxHashMap::default();
        for node in input.document.descendants() {
            if let Some(id) = xml::attribute(node, "id") {
                ids.entry(id).or_insert(node);
            }
        }
        Self { number, href, input, sheet: Sheet::new(css), ids, written_ids: OnceCell::new() }
    }

    /// Each `#id` that its source refers to, and each `id` that it has.
    fn written_ids(&self) -> &FxHashSet<&'a str> {
        self.written_ids.get_or_init(|| {
            let text = &self.input.source.text;
            let length = |rest: &str| rest.find(['"', '\'', ')', '&', '#']).unwrap_or(0);
            let references =
                text.match_indices('#').map(|(at, _)| &text[at..at + 1 + length(&text[at + 1..])]);
            references.chain(text.split("id=\"").skip(1).map(|rest| &rest[..length(rest)])).collect()
        })
    }

    /// Makes an `href` of this file lead from the drawing instead.
    fn href_from_drawing(&self, href: &str) -> String {
        let is_relative = !href.starts_with('/') && !href.contains(':');
        let folder =
            self.href.rfind(['/', '\\']).filter(|_| is_relative).map_or("", |end| &self.href[..=end]);
        format!("{folder}{href}")
    }
}

impl<'a> Object<'a> {
    fn name(self) -> &'a str {
        xml::name(self.node).unwrap_or_default()
    }

    /// The SVG elements in it. An editor's own elements never show.
    fn children(self) -> impl Iterator<Item = Self> {
        self.node.children().filter(|node| xml::name(*node).is_some()).map(move |node| Self { node, ..self })
    }
}

/// Whether this is an object or a symbol.
pub fn can_be_cloned(node: Node) -> bool {
    let is_kind = |name| [list::SHAPES, list::OBJECTS, "symbol"].iter().any(|kinds| list::has(kinds, name));
    xml::name(node).is_some_and(is_kind)
}

/// `read` is given the `href` of each other drawing that objects are taken from.
pub fn rewrite(drawing: Input, read: impl Fn(&str) -> Result<Source>) -> Result<Plain> {
    let mut linked: Vec<(String, Source)> = Vec::new();
    // Each round finds the files that those of the round before refer to.
    for _ in 0..=MAX_LINKS {
        let documents = linked.iter().map(|(_, source)| xml::parse(source)).collect::<Result<Vec<_>>>()?;
        let mut inputs = vec![("", drawing)];
        for ((href, source), document) in linked.iter().zip(&documents) {
            inputs.push((href, Input::of(source, document)));
        }
        let sheets: Vec<String> = inputs.iter().map(|(_, input)| css::sheets_in(input.document)).collect();
        let numbered = inputs.into_iter().zip(&sheets).enumerate();
        let files =
            Vec::from_iter(numbered.map(|(at, ((href, input), css))| File::new(at, href, input, css)));
        let mut writer = Writer::new(&files);
        let text = writer.drawing()?;
        let Writer { faults, unread_files, .. } = writer;
        if unread_files.is_empty() {
            let faults = faults.with_sources(linked.into_iter().map(|(_, source)| source).collect());
            return Ok(Plain { text, faults });
        }
        let mut more = Vec::new();
        let mut bytes: usize = linked.iter().map(|(_, source)| source.text.len()).sum();
        for (href, user) in unread_files {
            let source = read(&href).map_err(|error| user.locate(error, files[user.file].input.source))?;
            bytes += source.text.len();
            if bytes > writer::MOST_BYTES {
                return Err(expands_too_far());
            }
            more.push((href, source));
        }
        linked.append(&mut more);
    }
    let message = format!("clones lead through more than {MAX_LINKS} other drawings");
    Err(Diagnostic::new(message).hint("copy some of their originals into this one"))
}
