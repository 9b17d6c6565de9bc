//! Warns of flaws in the user's art that show only at its printed size, such as soft pictures and text that
//! is too near a cut.

use std::collections::HashMap;

use crate::diagnostic::Diagnostic;
use crate::frame::{Frame, Image, Item, Picture};
use crate::geometry::{Mm, Polygon, Rect, Size, Transform, Units, least_scale};
use crate::press::export::walk;
use crate::press::fingerprint::{EVERYWHERE, Flaw, FlawKind, LEAST_DPI, TOLERANCE};

/// With more soft pictures than this, only the softest gets a warning.
const MOST_SOFT: usize = 5;
/// How far inside the cut a picture must reach to be more than bleed.
const PAST_THE_CUT: Mm = Mm(0.5);

/// A picture that has too few pixels for the size at which it is printed.
struct SoftPicture<'a> {
    image: &'a Image,
    dpi: f64,
    printed: Size,
}

/// Warns of each picture that is too coarse where it is printed largest.
pub fn soft_pictures<'a>(frames: impl Iterator<Item = &'a Frame>, units: Units) -> Vec<Diagnostic> {
    let mut soft: Vec<SoftPicture> = Vec::new();
    let mut index_by_path = HashMap::new();
    for frame in frames {
        let finished = frame.rect().grown(-PAST_THE_CUT);
        walk(frame, Transform::IDENTITY, EVERYWHERE.into(), &mut |shown| {
            let Item::Picture(picture) = shown.item else { return };
            if picture.image.is_painted() {
                return;
            }
            let dpi = printed_dpi(picture, shown.transform);
            if dpi < LEAST_DPI && shown.bounds.overlap(finished).is_some() {
                let found = SoftPicture { image: &picture.image, dpi, printed: shown.bounds.size() };
                let index = *index_by_path.entry(picture.image.path()).or_insert(soft.len());
                match soft.get_mut(index) {
                    Some(known) if dpi < known.dpi => *known = found,
                    Some(_) => {}
                    None => soft.push(found),
                }
            }
        });
    }
    if soft.len() <= MOST_SOFT {
        return soft.iter().map(|picture| picture.warning(units)).collect();
    }
    let softest = soft.iter().min_by(|a, b| a.dpi.total_cmp(&b.dpi)).expect("there are several");
    let mut warning = softest.warning(units);
    warning.message += &format!(" (and {} more pictures have under {LEAST_DPI} dpi)", soft.len() - 1);
    vec![warning]
}

/// The resolution of `picture` under `transform`, in the direction in which it is coarsest.
fn printed_dpi(picture: &Picture, transform: Transform) -> f64 {
    // Without this, rounding could put a picture of exactly 200 dpi at 199.
    const ROUNDING: f64 = 1e-6;
    let (columns, rows) = picture.image.stored_dimensions();
    let from_pixels = Transform::scale_non_uniform(f64::from(columns), f64::from(rows)).inverse();
    let to_pixels = (transform * picture.image.placement(picture.rect) * from_pixels).inverse();
    Mm::inches(least_scale(to_pixels)).0 + ROUNDING
}

impl SoftPicture<'_> {
    fn warning(&self, units: Units) -> Diagnostic {
        let Self { image, dpi, printed } = *self;
        let (columns, rows) = image.dimensions();
        let [width, height] =
            [printed.width, printed.height].map(|side| (side.to_inches() * LEAST_DPI).ceil());
        let message = format!(
            "this picture has only {} dpi at its printed size of {}, and will look soft",
            dpi.floor(),
            units.of(printed)
        );
        let hint =
            format!("for {LEAST_DPI} dpi it needs {width} × {height} pixels, and it has {columns} × {rows}");
        Diagnostic::new(message).in_file(image.path()).hint(hint)
    }
}

/// The first text that shows on a card nearer than `safe` to its cut.
pub fn text_near_cut(face: &Frame, cut: &Polygon, safe: Mm, units: Units) -> Option<Flaw> {
    const STRAY: Mm = Mm(1.0);
    let near = face.text_near(cut, safe - Mm(TOLERANCE), face.rect().grown(STRAY));
    let Rect { x, y, .. } = near.into_iter().find(|near| near.depths[1] > -STRAY)?.ink;
    let message =
        format!("text at {}, {} lies within {} of the cut", units.number(x), units.of(y), units.of(safe));
    Some(Flaw { kind: FlawKind::TextNearEdge, message })
}

/// Warns once of each kind of flaw, at the first face or page that has it.
pub fn flaws(found: &[(String, Flaw)]) -> Vec<Diagnostic> {
    let mut found = Vec::from_iter(found);
    found.sort_by_key(|(_, flaw)| flaw.kind);
    let warning = |alike: &[&(String, Flaw)]| {
        let (place, Flaw { kind, message }) = alike[0];
        let more =
            if alike.len() > 1 { format!(" (and {} more like it)", alike.len() - 1) } else { String::new() };
        Diagnostic::new(format!("on {place}, {message}{more}")).hint(match kind {
            FlawKind::ColouredDetail => "on a press it may blur: make it #000000, white, or larger",
            _ => "look at your own font and art there before you print",
        })
    };
    found.chunk_by(|a, b| a.1.kind == b.1.kind).map(warning).collect()
}
