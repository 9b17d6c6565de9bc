//! Keeps a page of many photos small enough to open.

use std::collections::BTreeMap;

use rayon::prelude::*;

use crate::diagnostic::Result;
use crate::frame::{Frame, Image, Item};
use crate::geometry::{Mm, Transform};
use crate::press::export::survey::{Survey, address, side_lengths};
use crate::press::export::svg::Svgs;

/// A screen shows no more of one picture than these.
const DPI: f64 = 300.0;
const LONGEST_SIDE: f64 = 3000.0;
/// Of all pictures together: about sixty poker cards at full resolution.
const MOST_PIXELS: f64 = 60e6;

pub fn reduce(svgs: &Svgs, frames: &[Frame]) -> Result<()> {
    // With the share of its columns and rows that it needs where it is largest.
    let (survey, mut pictures) = (Survey::of(frames), Vec::<(&Image, f64)>::new());
    let mut places = BTreeMap::new();
    for frame in frames {
        survey.walk(frame, Transform::IDENTITY, frame.rect(), &mut |shown| {
            let Item::Picture(picture) = shown.item else { return };
            let (columns, rows) = picture.image.stored_dimensions();
            let [across, down] = side_lengths(shown.transform * picture.image.placement(picture.rect))
                .map(|side| Mm(side).to_inches() * DPI);
            let most = (LONGEST_SIDE / f64::from(columns.max(rows))).min(1.0);
            let share = (across / f64::from(columns)).max(down / f64::from(rows)).min(most);
            let place = *places.entry(address(&*picture.image)).or_insert_with(|| {
                pictures.push((&picture.image, share));
                pictures.len() - 1
            });
            pictures[place].1 = pictures[place].1.max(share);
        });
    }
    let sides = |image: &Image, share: f64| {
        <[u32; 2]>::from(image.stored_dimensions()).map(|side| (f64::from(side) * share).ceil())
    };
    let pixels: f64 =
        pictures.iter().map(|(image, share)| sides(image, *share).iter().product::<f64>()).sum();
    let thrift = (MOST_PIXELS / pixels).sqrt().min(1.0);
    pictures.par_iter().filter(|(_, share)| share * thrift < 1.0).try_for_each(|(image, share)| {
        svgs.urls.reduce(image, sides(image, share * thrift).map(|side| side as u32).into())
    })
}
