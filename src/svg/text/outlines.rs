//! Replaces texts in a drawing by the outlines of their letters.

use std::collections::HashMap;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use resvg::usvg::Paint;

use super::settings::{Edits, Settings};
use super::{LinePaint, Piece, SetText, TextPiece};
use crate::geometry::{Path, Rect};
use crate::svg::xml::{self, Document, Node, NodeId};

/// The markup that is to replace each `<text>`.
#[derive(Default)]
pub struct Outlines(HashMap<NodeId, String>);

impl Outlines {
    /// Adds a text that usvg has read from `element`. In a plain drawing, clones that differ share none.
    pub fn add(&mut self, element: Node, text: &SetText, is_clip: bool) {
        let markup = || if is_clip { as_clip(element, text) } else { as_group(element, text) };
        self.0.entry(element.id()).or_insert_with(markup);
    }

    /// Returns `None` if there is nothing to replace.
    pub fn applied_to(self, document: &Document) -> Option<String> {
        let edits =
            self.0.into_iter().filter_map(|(id, markup)| Some((document.get_node(id)?.range(), markup)));
        let edits = Edits(edits.collect());
        (!edits.0.is_empty()).then(|| edits.apply(document.input_text()))
    }
}

/// An element's attributes as they are written, less those that mean something else outside a text.
fn attributes(element: Node) -> String {
    let is_span = xml::name(element) != Some("text");
    let is_kept =
        |name: &str| name != "clip-rule" && !(is_span && ["id", "transform", "opacity"].contains(&name));
    let kept = element.attributes().filter(|attribute| is_kept(attribute.name()));
    kept.map(|attribute| format!(" {}", &element.document().input_text()[attribute.range()])).collect()
}

/// A clip cannot hold a group, and needs no paints.
fn as_clip(element: Node, text: &SetText) -> String {
    let all: Path = text.pieces.iter().flat_map(TextPiece::outline).collect();
    format!(r#"<path{} clip-rule="nonzero" d="{}"/>"#, attributes(element), all.to_svg())
}

/// Each piece lies in groups that have the styles of its spans.
fn as_group(element: Node, text: &SetText) -> String {
    // A gradient spans the whole text. These two empty loops give each piece the bounds of all.
    let baseline = |piece: &TextPiece| match &piece.piece {
        Piece::Run { run, to_text } => Some(Rect::mm(0.0, 0.0, run.width().0, 0.0).transformed(*to_text)),
        _ => None,
    };
    let bounds = text.pieces.iter().filter_map(baseline).chain(text.ink()).reduce(Rect::union);
    let corners = bounds.map_or(String::new(), |all| {
        format!("M{} {}ZM{} {}Z", all.x.0, all.y.0, all.right().0, all.bottom().0)
    });
    let mut markup = format!("<g{}>", attributes(element));
    for piece in &text.pieces {
        let span = Settings::of(piece.style.font()).element.and_then(|id| element.document().get_node(id));
        let spans: Vec<Node> =
            span.iter().flat_map(Node::ancestors).take_while(|span| *span != element).collect();
        for span in spans.iter().rev() {
            markup += &format!("<g{}>", attributes(*span));
        }
        markup += &as_element(piece, &corners);
        markup += &"</g>".repeat(spans.len());
    }
    markup + "</g>"
}

fn as_element(piece: &TextPiece, corners: &str) -> String {
    let flat = match &piece.piece {
        Piece::Icon { art, place } => {
            let [x, y, width, height] = (*place).into();
            let file = std::path::absolute(art.address()).unwrap_or_default();
            let href = utf8_percent_encode(&file.to_string_lossy(), NON_ALPHANUMERIC).to_string();
            return format!(r#"<image x="{x}" y="{y}" width="{width}" height="{height}" href="{href}"/>"#);
        }
        Piece::Shape { paint: LinePaint::Flat(color), .. } => Some(*color),
        Piece::Shape { paint: LinePaint::Own(style), .. } => match style.fill().map(|fill| fill.paint()) {
            Some(Paint::Color(color)) => Some(u32::from_be_bytes([0, color.red, color.green, color.blue])),
            _ => None,
        },
        _ => None,
    };
    let fill = flat.map(|color| format!(r##" fill="#{color:06X}""##)).unwrap_or_default();
    let corners = if super::has_flat_paints(piece.style) { "" } else { corners };
    let style = "fill-rule:nonzero;stroke-linecap:butt;marker:none";
    format!(r#"<path{fill} style="{style}" d="{}{corners}"/>"#, piece.outline().to_svg())
}
