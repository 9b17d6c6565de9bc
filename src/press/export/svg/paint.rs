//! Writes fills, strokes, gradients, masks and blending as SVG.

use kurbo::{Cap, Join, Shape as _};
use svg::Node;
use svg::node::Blob;
use svg::node::element::Element;

use super::data::{self, lengths, numbers};
use super::writer::{Writer, element_with};
use crate::diagnostic::Result;
use crate::frame::{Blend, FillRule, Gradient, GradientKind, Group, Item, Layer, Mask, Shape};
use crate::geometry::{Mm, Path, Rect, Transform};

/// A colour matrix that makes every colour white, and keeps its opacity.
const WHITEN: &str = "0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 0 0 0 1 0";

impl<'a> Writer<'a> {
    pub fn path(&self, path: &Path, rule_name: &str, rule: FillRule) -> Element {
        let mut element = element_with("path", "d", data::path(path, self.decimals()));
        if rule == FillRule::EvenOdd {
            element.assign(rule_name, "evenodd");
        }
        element
    }

    /// Shapes are most of a page, so they are written as strings. An `Element` escapes each value five times over.
    pub fn shape(&self, shape: &Shape) -> Blob {
        let decimals = self.decimals();
        let mut markup = String::with_capacity(100 + 24 * shape.path.elements().len());
        markup += r#"<path d=""#;
        data::push_path(&mut markup, &shape.path, decimals);
        markup.push('"');
        let mut assign = |name: &str, value: &str| markup.extend([" ", name, "=\"", value, "\""]);
        match shape.fill {
            Some(color) => assign("fill", &color.rgb.to_string()),
            None => assign("fill", "none"),
        }
        if shape.rule == FillRule::EvenOdd {
            assign("fill-rule", "evenodd");
        }
        if let Some(stroke) = shape.stroke {
            assign("stroke", &stroke.color.rgb.to_string());
            if let Some(dash) = stroke.dash {
                assign("stroke-dasharray", &numbers(&[dash.on.0, dash.off.0], decimals + 1));
                assign("stroke-dashoffset", &numbers(&[dash.start().0], decimals + 1));
            }
            match stroke.cap {
                Cap::Butt => {}
                Cap::Round => assign("stroke-linecap", "round"),
                Cap::Square => assign("stroke-linecap", "square"),
            }
            match stroke.join {
                Join::Miter => {}
                Join::Round => assign("stroke-linejoin", "round"),
                Join::Bevel => assign("stroke-linejoin", "bevel"),
            }
            assign("stroke-width", &numbers(&[stroke.width.0], decimals + 1));
        }
        Blob::new(markup + "/>")
    }

    pub fn gradient(&mut self, gradient: &Gradient) -> Element {
        let mut element = self.path(&gradient.area.path(), "fill-rule", FillRule::NonZero);
        element.assign("fill", self.define_gradient(gradient, Transform::IDENTITY));
        element
    }

    /// Writes a group that only clips a gradient as one path filled with it, which is easier to edit.
    pub fn shaped_gradient(&mut self, group: &Group) -> Option<Element> {
        let clip = group.clip.as_ref()?;
        let [Item::Gradient(gradient)] = &group.frame.items[..] else { return None };
        let shape = (group.transform.inverse() * clip).bounding_box();
        let area = gradient.area.grown(Mm::EPSILON).path().bounding_box();
        if !area.contains_rect(shape) || group.mask().is_some() {
            return None;
        }
        let mut element = self.path(clip, "fill-rule", group.clip_rule);
        element.assign("fill", self.define_gradient(gradient, group.transform));
        Some(element)
    }

    fn define_gradient(&mut self, gradient: &Gradient, placing: Transform) -> String {
        let (name, geometry): (_, &[(&str, f64)]) = match gradient.kind {
            GradientKind::Linear => ("linearGradient", &[("x1", 0.0), ("y1", 0.0), ("x2", 1.0), ("y2", 0.0)]),
            GradientKind::Radial { focus: kurbo::Circle { center, radius } } => (
                "radialGradient",
                &[("cx", 0.0), ("cy", 0.0), ("r", 1.0), ("fx", center.x), ("fy", center.y), ("fr", radius)],
            ),
        };
        let mut element = element_with(name, "gradientUnits", "userSpaceOnUse");
        for (name, value) in geometry {
            element.assign(*name, numbers(&[*value], 6));
        }
        element.assign("gradientTransform", data::transform(placing * gradient.transform, self.decimals()));
        for stop in &gradient.stops {
            let mut child = element_with("stop", "offset", numbers(&[stop.offset], 6));
            child.assign("stop-color", stop.color.rgb.to_string());
            if stop.opacity < 1.0 {
                child.assign("stop-opacity", lengths(&[stop.opacity]));
            }
            element.append(child);
        }
        self.define(element)
    }

    /// Wraps `masked`, which must be in the coordinates of the mask, in a group that applies the mask.
    pub fn masked(&mut self, masked: Element, mask: &'a Mask) -> Result<Element> {
        let bounds = mask.frame.bounds().unwrap_or(Rect::mm(0.0, 0.0, 1.0, 1.0));
        let Rect { x, y, width, height } = bounds.grown(bounds.size().longer() * 0.02);
        let sides = [("x", x), ("y", y), ("width", width), ("height", height)]
            .map(|(name, length)| (name, numbers(&[length.0], self.decimals())));
        let region = |name: &str| {
            let mut element = element_with(name, &format!("{name}Units"), "userSpaceOnUse");
            for (name, length) in &sides {
                element.assign(*name, length.as_str());
            }
            element
        };
        let mut contents = Element::new("g");
        contents.append(self.contents(&mask.frame)?);
        // Inkscape and older librsvg ignore `mask-type`,
        // so an alpha mask is made white and used by its luminance.
        if mask.is_alpha {
            let mut filter = region("filter");
            filter.append(element_with("feColorMatrix", "values", WHITEN));
            contents.assign("filter", self.define(filter));
        }
        let mut definition = region("mask");
        definition.append(contents);
        let mut element = element_with("g", "mask", self.define(definition));
        element.append(masked);
        Ok(element)
    }
}

/// Sets a layer's opacity and blend mode. `element` must be the group's outermost, since a clip round it
/// would keep it from blending.
pub fn apply_layer(element: &mut Element, layer: &Layer) {
    if layer.opacity < 1.0 {
        element.assign("opacity", lengths(&[layer.opacity]));
    }
    match layer.blend {
        Blend::Normal if layer.opacity < 1.0 => {}
        Blend::Normal => element.assign("style", "isolation:isolate"),
        blend => element.assign("style", format!("mix-blend-mode:{blend}")),
    }
}
