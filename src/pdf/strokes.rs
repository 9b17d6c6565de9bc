//! Converts the strokes of a PDF to those of a frame, or else to the areas that they cover.

use hayro::hayro_interpret::StrokeProps;
use kurbo::{Join, ParamCurve, PathEl, Shape as _};

use crate::frame::{Color, Dash, Stroke, subpaths};
use crate::geometry::{Mm, Path, Transform, least_scale, mean_scale};

/// A line with more dashes than this is drawn solid, which is how it looks.
const MOST_DASHES: f64 = 20_000.0;

/// The pen's dashes, unless it has none that can be seen.
fn dashes(pen: &StrokeProps, path: &Path) -> Vec<f64> {
    let dashes = Vec::from_iter(pen.dash_array.iter().map(|length| f64::from(*length).abs()));
    let period: f64 = dashes.iter().sum();
    if period > 0.0 && path.perimeter(period) / period < MOST_DASHES { dashes } else { Vec::new() }
}

/// The longest mitre of any corner, in widths of the line.
fn longest_mitre(path: &Path) -> f64 {
    let mut longest: f64 = 1.0;
    for part in subpaths(path.elements()) {
        let mut segments = Vec::from_iter(kurbo::segments(part.iter().copied()));
        segments.retain(|segment| segment.eval(0.5) != segment.start());
        if part.last() == Some(&PathEl::ClosePath) {
            segments.extend(segments.first().copied());
        }
        for pair in segments.windows(2) {
            let arriving = (pair[0].end() - pair[0].eval(0.999)).normalize();
            let leaving = (pair[1].eval(0.001) - pair[1].start()).normalize();
            longest = longest.max((2.0 / (1.0 + arriving.dot(leaving))).sqrt());
        }
    }
    longest
}

/// The stroke along `path`, if a frame can express it.
pub fn plain(path: &Path, pen: &StrokeProps, color: Color, transform: Transform) -> Option<Stroke> {
    let scale = least_scale(transform);
    let length = |units: f64| Mm(units * scale).rounded_to_microns();
    let limit = f64::from(pen.miter_limit);
    let has_other_mitres = pen.line_join == Join::Miter
        && limit != Stroke::MITRE_LIMIT
        && longest_mitre(path) > limit.min(Stroke::MITRE_LIMIT);
    let is_uneven = (mean_scale(transform) - scale) * f64::from(pen.line_width) > 0.005;
    let dash = match dashes(pen, path)[..] {
        [] => None,
        [on] => Some((on, on)),
        [on, off] => Some((on, off)),
        _ => return None,
    };
    let dash = dash.map(|(on, off)| Dash {
        on: length(on),
        off: length(off),
        phase: length(pen.dash_offset.into()),
    });
    // A width of nothing asks for the thinnest line that can be printed.
    let width = Some(length(pen.line_width.into())).filter(|width| *width > Mm::ZERO).unwrap_or(Mm::HAIRLINE);
    let dash = dash.filter(|dash| dash.on + dash.off > Mm::ZERO);
    let stroke = Stroke { cap: pen.line_cap, join: pen.line_join, dash, ..Stroke::new(color, width) };
    (!has_other_mitres && !is_uneven).then_some(stroke)
}

/// The area on the page that the stroke covers.
pub fn area(path: &Path, pen: &StrokeProps, transform: Transform) -> Path {
    let scale = mean_scale(transform);
    let width = if pen.line_width > 0.0 { pen.line_width.into() } else { Mm::HAIRLINE.0 / scale };
    let style = kurbo::Stroke::new(width)
        .with_caps(pen.line_cap)
        .with_join(pen.line_join)
        .with_miter_limit(pen.miter_limit.into())
        .with_dashes(pen.dash_offset.abs().into(), dashes(pen, path));
    transform * kurbo::stroke(path, &style, &kurbo::StrokeOpts::default(), 0.005 / scale)
}
