//! Makes the lighting of a filter independent of its resolution.
//!
//! resvg measures the height of a lit surface in pixels, so a bevel would flatten as the pixels get finer. The
//! resolution is therefore settled here: heights are written in its pixels, and the filter names it for the painter.

use resvg::usvg::filter::Filter;

use super::Object;
use super::writer::{Attributes, Context};
use crate::svg::raster::DPI;
use crate::svg::{physical_size, xml};

/// Starts the name of the result of a last, idle step. The pixels to a unit follow it.
const RESOLUTION: &str = "~pixels";
/// A page that has no physical size is taken to be as long as a card, in inches.
const CARD_INCHES: f64 = 3.5;

fn is_lit(node: xml::Node) -> bool {
    xml::name(node).is_some_and(|name| name.ends_with("Lighting"))
}

pub(super) fn has_lighting(filter: Object) -> bool {
    filter.name() == "filter" && filter.node.children().any(is_lit)
}

/// The pixels of a filter's picture for each unit of the page.
pub(super) fn pixels_a_unit(root: xml::Node) -> f64 {
    let view = xml::view_box(root);
    let side = |name| root.attribute(name).and_then(xml::length).unwrap_or(1.0);
    let units = view.map_or(side("width").max(side("height")), |view| view.w.max(view.h));
    DPI * physical_size(root).map_or(CARD_INCHES, |size| size.longer().to_inches()) / units
}

pub(super) fn scale_height(step: Object, context: &Context, attributes: &mut Attributes) {
    if is_lit(step.node) {
        let height = context.style.get("surfaceScale").and_then(xml::length).unwrap_or(1.0);
        attributes.insert("surfaceScale", (height * context.pixels_a_unit).to_string().into());
    }
}

pub(super) fn last_step(context: &Context) -> String {
    format!("<feOffset result=\"{RESOLUTION}{}\"/>", context.pixels_a_unit)
}

/// The pixels to a unit at which a filter has to be painted, if it has lighting.
pub fn resolution(filter: &Filter) -> Option<f64> {
    filter.primitives().last()?.result().strip_prefix(RESOLUTION)?.parse().ok()
}
