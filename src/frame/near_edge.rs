//! Finds the text of a frame that comes near an edge of any shape, or crosses it.

use kurbo::Shape as _;

use super::{Frame, GlyphRun, Item};
use crate::geometry::{Mm, Polygon, Rect, Transform};

/// How many millimetres the points that are tried may stray from a glyph's curves.
const FLATNESS: f64 = 0.02;

pub struct NearText<'a> {
    pub text: &'a str,
    /// The box round its ink.
    pub ink: Rect,
    /// How far inside the edge its outermost and its innermost ink lie. Outside, they are negative.
    pub depths: [Mm; 2],
}

impl Frame {
    /// Each run of text that is not wholly `margin` inside `edge`. What lies outside `window` does not count.
    pub fn text_near(&self, edge: &Polygon, margin: Mm, window: Rect) -> Vec<NearText<'_>> {
        let mut found = Vec::new();
        self.visit_text(Transform::IDENTITY, window, &mut |run, transform, window| {
            let is_clear =
                |bounds: Rect| edge.holds(bounds.transformed(transform).grown(margin.max(Mm::ZERO)));
            // The boxes are quick, but only outlines can tell that the ink is too near.
            if !is_clear(run.loose_bounds()) && !run.inks().all(is_clear) {
                found.extend(measured(run, transform, window, edge).filter(|near| near.depths[0] < margin));
            }
        });
        found
    }

    fn visit_text<'a>(
        &'a self,
        transform: Transform,
        window: Rect,
        visit: &mut impl FnMut(&'a GlyphRun, Transform, Rect),
    ) {
        for item in &self.items {
            match item {
                Item::Text(run) => visit(run, transform, window),
                Item::Group(group) => {
                    let inner = transform * group.transform;
                    let clip = group
                        .clip
                        .as_ref()
                        .map(|clip| Rect::from(clip.bounding_box()).transformed(transform));
                    let mask =
                        group.mask().map(|mask| mask.frame.bounds().unwrap_or_default().transformed(inner));
                    if let Some(shown) = clip.into_iter().chain(mask).try_fold(window, Rect::overlap) {
                        group.frame.visit_text(inner, shown, visit);
                    }
                }
                Item::Shape(_) | Item::Picture(_) | Item::Gradient(_) => {}
            }
        }
    }
}

/// Returns `None` if no ink of the run lies within `window`.
fn measured<'a>(
    run: &'a GlyphRun,
    transform: Transform,
    window: Rect,
    edge: &Polygon,
) -> Option<NearText<'a>> {
    let outlines = Some(transform * run.outlines()).filter(|outlines| !outlines.is_empty())?;
    let ink = window.overlap(outlines.bounding_box().into())?;
    let mut depths = [Mm(f64::MAX), Mm(f64::MIN)];
    kurbo::flatten(outlines, FLATNESS, |element| {
        if let Some(at) = element.end_point() {
            let shown = (at.x.clamp(ink.x.0, ink.right().0), at.y.clamp(ink.y.0, ink.bottom().0));
            let depth = edge.depth(shown.into());
            depths = [depths[0].min(depth), depths[1].max(depth)];
        }
    });
    Some(NearText { text: &run.text, ink, depths })
}
