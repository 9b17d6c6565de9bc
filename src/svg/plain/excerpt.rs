//! Writes one object of a drawing as a drawing of its own.

use super::Object;
use super::writer::{Attributes, Context, Writer, inherited_attributes, push_start_tag};
use crate::diagnostic::Result;
use crate::geometry::Rect;
use crate::svg::xml::{self, Node};

/// What a layer does to the look of an object in it. A hidden layer does not hide the object.
const OF_LAYERS: [&str; 3] = ["transform", "transform-origin", "opacity"];

/// The one object of a drawing that is to show.
#[derive(Clone)]
pub struct Excerpt {
    /// It must be the id of an object in the drawing.
    pub id: String,
    /// The part of the drawing that becomes the page, in the drawing's units.
    pub area: Rect,
}

/// The size that percentages refer to. It must stay as it is in the whole drawing.
fn viewport(object: Node) -> [f64; 2] {
    let root = object.document().root_element();
    let symbol = Some(object).filter(|node| xml::name(*node) == Some("symbol"));
    match symbol.and_then(xml::view_box).or(xml::view_box(root)) {
        Some(view) => [view.w, view.h],
        None => ["width", "height"]
            .map(|side| root.attribute(side).and_then(xml::length).filter(|it| *it > 0.0).unwrap_or(100.0)),
    }
}

impl<'a> Writer<'a> {
    /// `outer` is the context round the drawing's `root`.
    pub fn excerpt(&mut self, root: Object<'a>, excerpt: &Excerpt, outer: Context<'a>) -> Result<String> {
        let object = Object { node: root.file.ids[excerpt.id.as_str()], ..root };
        let is_symbol = object.name() == "symbol";
        let [x, y, width, height] = excerpt.area.into();
        let [across, down] = viewport(object.node);
        let mut text = format!(
            r#"<svg xmlns="{}" width="{width}" height="{height}" viewBox="{x} {y} {width} {height}">"#,
            xml::NAMESPACE
        );
        text += &format!(r#"<svg width="{across}" height="{down}" overflow="visible">"#);

        let layers: Vec<Node> = object.node.ancestors().skip(1).filter(Node::is_element).collect();
        let mut context = outer;
        for &node in layers.iter().rev() {
            context = self.context_of(Object { node, ..root }, &context)?;
            let mut attributes = inherited_attributes(&context.style);
            for name in OF_LAYERS.into_iter().filter(|_| !is_symbol) {
                attributes.extend(context.style.get(name).map(|value| (name, value.to_owned().into())));
            }
            attributes.extend(node.attribute((xml::XML, "space")).map(|space| ("xml:space", space.into())));
            push_start_tag(&mut text, "g", &attributes);
        }
        if is_symbol {
            let mut context = self.context_of(object, &context)?;
            // These place a symbol within its clone, and here it has none.
            context.style.own.retain(|name, _| !["x", "y", "width", "height", "refX", "refY"].contains(name));
            self.element(object, &context, Attributes::new(), &mut text)?;
        } else {
            self.object(object, &context, Attributes::new(), &mut text)?;
        }
        Ok(text + &"</g>".repeat(layers.len()) + "</svg></svg>")
    }
}
