//! Writes a PDF's bookmarks and links.

use lopdf::{Dictionary, Object, ObjectId, StringFormat, dictionary};

use crate::frame::{Bookmark, Link, LinkTarget};

/// Text for a viewer to show. lopdf would write control characters in an encoding that has accents there.
pub fn text_string(text: &str) -> Object {
    lopdf::text_string(&text.replace(char::is_control, " "))
}

/// Adds the tree of bookmarks with every branch unfolded, and returns its root if there are any.
pub fn outline(pdf: &mut lopdf::Document, bookmarks: &[Bookmark], pages: &[ObjectId]) -> Option<ObjectId> {
    if bookmarks.is_empty() {
        return None;
    }
    let root = pdf.new_object_id();
    add_branch(pdf, root, dictionary! { "Type" => "Outlines" }, bookmarks, pages);
    Some(root)
}

/// Adds `node` under `id`, with its children. Returns how many bookmarks lie under it.
fn add_branch(
    pdf: &mut lopdf::Document,
    id: ObjectId,
    mut node: Dictionary,
    children: &[Bookmark],
    pages: &[ObjectId],
) -> i64 {
    let ids: Vec<ObjectId> = children.iter().map(|_| pdf.new_object_id()).collect();
    let mut count = 0;
    for (index, child) in children.iter().enumerate() {
        let mut entry = dictionary! { "Title" => text_string(&child.title), "Parent" => id };
        if let Some(previous) = ids[..index].last() {
            entry.set("Prev", *previous);
        }
        if let Some(next) = ids.get(index + 1) {
            entry.set("Next", *next);
        }
        if let Some(page) = pages.get(child.page) {
            entry.set("Dest", destination(*page));
        }
        count += 1 + add_branch(pdf, ids[index], entry, &child.children, pages);
    }
    if let (Some(first), Some(last)) = (ids.first(), ids.last()) {
        node.extend(&dictionary! { "First" => *first, "Last" => *last, "Count" => count });
    }
    pdf.set_object(id, node);
    count
}

/// `area` is the link's box in the page's own units.
pub fn annotation(link: &Link, area: Object, pages: &[ObjectId]) -> Option<Dictionary> {
    let mut annotation = dictionary! {
        "Type" => "Annot",
        "Subtype" => "Link",
        "Rect" => area,
        "Border" => vec![Object::Integer(0); 3],
    };
    match &link.target {
        LinkTarget::Page(page) => annotation.set("Dest", destination(*pages.get(*page)?)),
        LinkTarget::Url(url) => annotation.set("A", dictionary! { "S" => "URI", "URI" => ascii_url(url) }),
    }
    Some(annotation)
}

/// A destination that goes to `page` and keeps the zoom that the reader has chosen.
fn destination(page: ObjectId) -> Object {
    vec![page.into(), "XYZ".into(), Object::Null, Object::Null, Object::Null].into()
}

fn ascii_url(url: &str) -> Object {
    let escaped = |byte: u8| if byte.is_ascii_graphic() { vec![byte] } else { format!("%{byte:02X}").into() };
    Object::String(url.bytes().flat_map(escaped).collect(), StringFormat::Literal)
}
