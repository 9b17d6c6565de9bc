//! Scales pictures down, so that a proof with many photos stays small enough to open.

use rayon::prelude::*;

use crate::diagnostic::Result;
use crate::frame::Frame;
use crate::press::export::picture_use::PictureUse;
use crate::press::export::survey::Survey;
use crate::press::export::svg::{Rendition, Renditions, SvgExporter};

/// A screen shows no more of a picture than this resolution.
const DPI: f64 = 300.0;
/// No picture keeps more pixels than this along a side.
const LONGEST_SIDE: f64 = 3000.0;
/// All pictures together keep at most this many pixels, which is about sixty poker cards at full resolution.
const MOST_PIXELS: f64 = 60e6;

/// Chooses a rendition for each picture that is larger than it need be, and has `svg` encode them.
pub fn reduce(svg: &SvgExporter, frames: &[Frame]) -> Result<Renditions> {
    let mut uses = Survey::of(frames).pictures(DPI);
    let mut total_pixels = 0.0;
    for used in &mut uses {
        let (columns, rows) = used.image.stored_dimensions();
        used.scale = used.scale.min(LONGEST_SIDE / f64::from(columns.max(rows)));
        let (columns, rows) = used.pixels();
        total_pixels += f64::from(columns) * f64::from(rows);
    }
    let further_scale = (MOST_PIXELS / total_pixels).sqrt().min(1.0);
    for used in &mut uses {
        used.scale *= further_scale;
    }
    uses.retain(|used| used.scale < 1.0);
    let rendition = |used: &PictureUse| Rendition { pixels: used.pixels(), lossy: true, link: None };
    uses.par_iter().try_for_each(|used| svg.urls.prepare(used.image, &[&rendition(used)]))?;
    Ok(uses.iter().map(|used| (used.image.digest(), rendition(used))).collect())
}
