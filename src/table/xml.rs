//! Reads a workbook's XML one element at a time, so that a large sheet is never held as a tree.
//!
//! Names are compared without their prefixes, which differ from program to program.

use std::str::FromStr;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

use super::workbook::damaged;
use crate::diagnostic::Result;

const DEEPEST: usize = 64;
/// The most nodes in an element that is read whole. A row has up to 16,384 cells.
const MOST_NODES: usize = 500_000;

pub struct Xml<'a>(Reader<&'a [u8]>);

/// An element, or a text, which has no name.
#[derive(Default)]
pub struct Node {
    pub name: String,
    attributes: Vec<(String, String)>,
    pub children: Vec<Node>,
    /// What a text says.
    pub words: String,
}

impl<'a> Xml<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut reader = Reader::from_str(text);
        reader.config_mut().expand_empty_elements = true;
        Self(reader)
    }

    /// The next element that starts, without its children. It is `None` once `parent` ends. The name of the
    /// whole document is empty.
    pub fn next_in(&mut self, parent: &str) -> Result<Option<Node>> {
        loop {
            match self.0.read_event().map_err(damaged)? {
                Event::Start(tag) => return Node::of(&tag).map(Some),
                Event::End(tag) if local(tag.name().0) == parent => return Ok(None),
                Event::Eof if parent.is_empty() => return Ok(None),
                Event::Eof => return Err(damaged("it ends too soon")),
                _ => {}
            }
        }
    }

    /// Reads the children of the element that has just started.
    pub fn whole(&mut self, element: Node) -> Result<Node> {
        let mut parents = Vec::new();
        let mut current = element;
        for _ in 0..MOST_NODES {
            let text = |words: &str| Node { words: words.to_owned(), ..Node::default() };
            match self.0.read_event().map_err(damaged)? {
                Event::Start(_) if parents.len() == DEEPEST => break,
                Event::Start(tag) => parents.push(std::mem::replace(&mut current, Node::of(&tag)?)),
                Event::End(_) => {
                    let Some(parent) = parents.pop() else { return Ok(current) };
                    let child = std::mem::replace(&mut current, parent);
                    current.children.push(child);
                }
                Event::Text(part) => current.children.push(text(&part.xml10_content())),
                Event::CData(part) => current.children.push(text(&part.xml10_content())),
                Event::GeneralRef(name) => {
                    let reference = format!("&{};", name.xml10_content());
                    current.children.push(text(&escape::unescape(&reference).map_err(damaged)?));
                }
                Event::Eof => return Err(damaged("it ends too soon")),
                _ => {}
            }
        }
        Err(damaged("one of its elements is too large or too deep"))
    }

    /// Hands each element that has one of `names` to `take`, with its children.
    pub fn each(text: &str, names: &[&str], mut take: impl FnMut(Node) -> Result<()>) -> Result<()> {
        let mut xml = Xml::new(text);
        while let Some(element) = xml.next_in("")? {
            if names.contains(&element.name.as_str()) {
                take(xml.whole(element)?)?;
            }
        }
        Ok(())
    }
}

fn local(name: &str) -> &str {
    name.rsplit_once(':').map_or(name, |(_, local)| local)
}

impl Node {
    fn of(tag: &BytesStart) -> Result<Self> {
        let mut attributes = Vec::new();
        // Looking for an attribute that is given twice would take quadratic time.
        for attribute in tag.attributes().with_checks(false) {
            let attribute = attribute.map_err(damaged)?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(damaged)?;
            attributes.push((local(attribute.key.0).to_owned(), value.into_owned()));
        }
        Ok(Self { name: local(tag.name().0).to_owned(), attributes, ..Self::default() })
    }

    /// An attribute. If several prefixes have one of that name, the last counts.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().rfind(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub fn parsed<T: FromStr>(&self, name: &str) -> Option<T> {
        self.get(name)?.parse().ok()
    }

    pub fn is_set(&self, name: &str) -> bool {
        matches!(self.get(name), Some("1" | "true"))
    }

    pub fn all<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub fn child(&self, name: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.name == name)
    }

    /// Whether there is an element of that name in it, at any depth.
    pub fn holds(&self, name: &str) -> bool {
        self.children.iter().any(|child| child.name == name || child.holds(name))
    }

    /// The text that stands directly in it.
    pub fn text(&self) -> String {
        self.children.iter().map(|child| child.words.as_str()).collect()
    }
}
