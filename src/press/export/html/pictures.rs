//! Keeps a page of many photos small enough to open.

use rayon::prelude::*;

use crate::diagnostic::Result;
use crate::frame::Frame;
use crate::press::export::picture_use::PictureUse;
use crate::press::export::survey::Survey;
use crate::press::export::svg::{Form, Forms, Svgs};

/// A screen shows no more of one picture than these.
const DPI: f64 = 300.0;
const LONGEST_SIDE: f64 = 3000.0;
/// Of all pictures together: about sixty poker cards at full resolution.
const MOST_PIXELS: f64 = 60e6;

/// The forms that the pictures take, which `svgs` then has ready.
pub fn reduce(svgs: &Svgs, frames: &[Frame]) -> Result<Forms> {
    let mut uses = Survey::of(frames).pictures(DPI);
    for PictureUse { image, share, .. } in &mut uses {
        let (columns, rows) = image.stored_dimensions();
        *share = share.min(LONGEST_SIDE / f64::from(columns.max(rows)));
    }
    let pixels =
        uses.iter().map(PictureUse::pixels).map(|(columns, rows)| f64::from(columns) * f64::from(rows));
    let thrift = (MOST_PIXELS / pixels.sum::<f64>()).sqrt().min(1.0);
    for it in &mut uses {
        it.share *= thrift;
    }
    uses.retain(|it| it.share < 1.0);
    let form =
        |it: &PictureUse| (it.image.digest(), Form { pixels: it.pixels(), may_lose: true, link: None });
    let forms: Forms = uses.iter().map(form).collect();
    uses.par_iter().try_for_each(|it| svgs.urls.prepare(it.image, &[&forms[&it.image.digest()]]))?;
    Ok(forms)
}
