//! Sorts a page into Inkscape's layers, with a named group for each face.

use std::collections::HashSet;

use svg::Node;
use svg::node::element::Element;

use super::writer::{Original, Writer, element_with, grouped};
use crate::diagnostic::{Result, printable};
use crate::frame::{Color, Frame, Group, Item, Shape};
use crate::geometry::Transform;

/// How many groups deep a face may lie: its own, one that turns the sheet and one for a printer's correction.
const DEEPEST_FACE: usize = 3;
const LONGEST_ID: usize = 48;

/// What the parts of a page are called.
#[derive(Default)]
pub struct Layers<'a> {
    pub paper: &'a str,
    pub artwork: &'a str,
    pub marks: &'a str,
    /// The faces in painting order. Everything else counts as marks, unless the page has no faces at all.
    pub faces: Vec<NamedFace<'a>>,
}

pub struct NamedFace<'a> {
    pub frame: &'a Frame,
    /// The text from which its XML id is made. It must begin with a letter, and need not be unique.
    pub id: String,
    pub label: String,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Artwork,
    Marks,
}

struct Sorter<'a, 'w> {
    writer: &'w mut Writer<'a>,
    /// The faces that have not been met yet. Of several equal ones, the first is met first.
    faces: Vec<&'w NamedFace<'w>>,
    ids: HashSet<String>,
    sorted: Vec<(Kind, Box<dyn Node>)>,
}

/// The layers from the bottom up. Painting order is kept, so marks between faces get a layer of their own.
pub fn layers<'a>(writer: &mut Writer<'a>, page: &'a Frame, names: &Layers) -> Result<Vec<Element>> {
    let faces = names.faces.iter().collect();
    let mut sorter = Sorter { writer, faces, ids: HashSet::new(), sorted: Vec::new() };
    let mut paper = sorter.layer("paper", names.paper);
    // The paper is locked, or every click beside a card would select it.
    paper.assign("sodipodi:insensitive", "true");
    paper.append(sorter.writer.shape(&Shape::filled(page.rect().path(), Color::WHITE)));
    let rest = if sorter.holds_face(page, DEEPEST_FACE) { Kind::Marks } else { Kind::Artwork };
    sorter.sort(page, Transform::IDENTITY, rest)?;

    let mut layers = vec![paper];
    let mut current = None;
    for (kind, element) in std::mem::take(&mut sorter.sorted) {
        if current.replace(kind) != Some(kind) {
            layers.push(match kind {
                Kind::Artwork => sorter.layer("artwork", names.artwork),
                Kind::Marks => sorter.layer("marks", names.marks),
            });
        }
        layers.last_mut().expect("the paper is there").append(element);
    }
    Ok(layers)
}

impl<'a> Sorter<'a, '_> {
    fn face_index(&self, group: &Group) -> Option<usize> {
        let digest = group.frame.digest();
        self.faces.iter().position(|face| face.frame.digest() == digest)
    }

    fn holds_face(&self, frame: &Frame, depth: usize) -> bool {
        let leads_to_face = |item: &Item| match item {
            Item::Group(group) => self.face_index(group).is_some() || self.wraps_face(group, depth - 1),
            _ => false,
        };
        depth > 0 && !self.faces.is_empty() && frame.items.iter().any(leads_to_face)
    }

    /// Whether the group only moves a face and its marks, and so can be taken apart.
    fn wraps_face(&self, group: &Group, depth: usize) -> bool {
        group.clip.is_none() && group.layer.is_none() && self.holds_face(&group.frame, depth)
    }

    /// Writes the items of `frame`. Those that are not faces go on a layer of the kind `rest`.
    fn sort(&mut self, frame: &'a Frame, transform: Transform, rest: Kind) -> Result<()> {
        for item in &frame.items {
            if let Item::Group(group) = item {
                if let Some(index) = self.face_index(group) {
                    let face = self.faces.remove(index);
                    let element = self.face(group, face, transform)?;
                    self.sorted.push((Kind::Artwork, element.into()));
                    continue;
                }
                if self.wraps_face(group, DEEPEST_FACE) {
                    self.sort(&group.frame, transform * group.transform, rest)?;
                    continue;
                }
            }
            if let Some(mut element) = self.writer.item(item)? {
                if transform != Transform::IDENTITY {
                    let mut moved = grouped(element);
                    self.writer.transform(&mut moved, transform);
                    element = moved.into();
                }
                self.sorted.push((rest, element));
            }
        }
        Ok(())
    }

    /// Writes a face as a named `<g>`.
    fn face(&mut self, group: &'a Group, face: &NamedFace, transform: Transform) -> Result<Element> {
        let mut element = self.writer.group(group, Original::InPlace)?;
        if element.get_name() != "g" || element.get_attributes().contains_key("transform") {
            element = grouped(element);
        }
        self.writer.transform(&mut element, transform);
        self.name(&mut element, &face.id, &face.label);
        Ok(element)
    }

    fn layer(&mut self, id: &str, label: &str) -> Element {
        let mut layer = element_with("g", "inkscape:groupmode", "layer");
        self.name(&mut layer, id, label);
        layer
    }

    fn name(&mut self, element: &mut Element, id: &str, label: &str) {
        let stem = xml_name(id);
        let mut id = stem.clone();
        let mut number = 1;
        while !self.ids.insert(id.clone()) {
            number += 1;
            id = format!("{stem}-{number}");
        }
        element.assign("id", id);
        element.assign("inkscape:label", printable(label));
    }
}

/// The words of `text` in lower case, joined by hyphens.
fn xml_name(text: &str) -> String {
    // XML's names leave out some letters, such as µ and those in circles.
    let is_allowed = |character: char| {
        character.is_alphanumeric()
            && matches!(character, '0'..='z' | '\u{C0}'..='\u{1FFF}' | '\u{3001}'..='\u{D7FF}')
    };
    let text: String = text.to_lowercase().chars().take(LONGEST_ID).collect();
    text.split(|character| !is_allowed(character))
        .filter(|word| !word.is_empty())
        .collect::<Vec<_>>()
        .join("-")
}
