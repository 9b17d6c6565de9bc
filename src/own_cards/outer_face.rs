//! Fits a user's art to the outside of a box or a booklet.
//!
//! The size of such a face follows from the cards, the paper and the vendor, so its artist cannot know it.
//! The art is therefore scaled to any size, and only its shape counts.

use std::collections::BTreeMap;

use super::misfits::changes;
use super::{ArtFit, ArtKeys, Face, FaceMaker, FaceSource, Fitter, Located, Purpose, Role};
use crate::diagnostic::{Diagnostic, Result};
use crate::frame::{Color, Frame, Rgb};
use crate::geometry::{Insets, Mm, Rect, Size};
use crate::press::export::rasterize;
use crate::press::job::CardSize;
use crate::press::job::paper::{A4, LETTER};

/// The share of a face's longer side by which its art may be too wide or too high. A lid and its tray differ
/// in shape by nearly as much.
const MOST_CROPPED: f64 = 0.02;
/// Art that states no size is drawn to fit this, before it is scaled to its face.
const UNSTATED_SIZE: Size = Size::mm(210.0, 210.0);
/// The pages that a cover is likely to be drawn for.
const USUAL_PAGES: [Size; 5] =
    [Size::mm(148.0, 210.0), Size::mm(139.7, 215.9), Size::mm(127.0, 203.2), A4, LETTER];

pub struct OuterFace {
    face: Face,
    /// The size that it is drawn at, less its bleed.
    pub size: Size,
}

impl OuterFace {
    pub fn open(maker: &FaceMaker, name: &Located, title: &str, role: Role, keys: ArtKeys) -> Result<Self> {
        let size_of = |source: &FaceSource| designed_size(source, role, keys);
        let (mut face, size) = maker.lone_face(name, title, role, keys, size_of)?;
        if role == Role::Cover {
            for change in changes(std::slice::from_ref(&face), size) {
                maker.diagnostics.note(change);
            }
            // Half a Letter is an even margin larger than a vendor's page, so the bleed is settled here.
            face.purpose.keys.bleed = Some(face.fit(size).bleed);
        }
        Ok(Self { face, size })
    }

    /// The face as it covers `trim`.
    fn covering(&self, trim: Size) -> Face {
        let Purpose { keys, .. } = self.face.purpose;
        // A bleed that is part of a stated size grows and shrinks with it.
        let scale =
            self.face.page.stated.map_or(1.0, |_| self.whole_within(trim).longer() / self.size.longer());
        let keys = ArtKeys { bleed: keys.bleed.map(|bleed| bleed * scale), fit: Some(ArtFit::Crop) };
        Face { purpose: Purpose { keys, ..self.face.purpose }, ..self.face.clone() }
    }

    /// The largest size at which all of it lies within `trim`.
    fn whole_within(&self, trim: Size) -> Size {
        let lying = self.face.fit(trim).turn.size(self.size);
        lying.scaled(lying.scale_to_fit(trim))
    }

    fn has_shape_of(&self, trim: Size) -> bool {
        self.covering(trim).fit(trim).misfit() <= trim.longer() * MOST_CROPPED
    }

    /// Draws it on a face of `trim`, with `bleed` beyond that. Where it leaves room, it lies on the plain
    /// colour of its own edge, or else on `ground`.
    pub fn draw(&self, trim: Size, bleed: Insets, ground: Color) -> Frame {
        let is_cropped =
            self.face.purpose.keys.fit.map_or(self.has_shape_of(trim), |fit| fit == ArtFit::Crop);
        let size = if is_cropped { trim } else { self.whole_within(trim) };
        let Insets { top, right, bottom, left } = bleed;
        let area = Rect::new(-left, -top, left + trim.width + right, top + trim.height + bottom);
        let place = Rect::around(trim.rect().centre(), size);
        let mut shown = area;
        if !trim.width.fits(size.width) {
            shown = Rect { x: place.x, width: place.width, ..shown };
        }
        if !trim.height.fits(size.height) {
            shown = Rect { y: place.y, height: place.height, ..shown };
        }

        let mut frame = Frame::new(trim);
        let edge = self.face.page_edge();
        frame.fill(area.path(), edge.unwrap_or(ground));
        // What is clear in the art was designed on white.
        if edge.is_none() && ground != Color::WHITE {
            frame.fill(shown.path(), Color::WHITE);
        }
        let bleed = top.max(right).max(bottom).max(left);
        let art = Fitter::new(CardSize { bleed, ..CardSize::bare(size) }).fit(&self.covering(size));
        frame.group(art, place.top_left().translation(), Some(shown.path()));
        frame
    }

    /// Says that it cannot fill `trim`, unless that does not show or the user has chosen what to do about it.
    /// `face` says what has that size, and `table` is where the kit file names the art.
    pub fn misfit(&self, trim: Size, face: &str, table: &str) -> Option<Diagnostic> {
        if self.face.purpose.keys.fit.is_some() || self.has_shape_of(trim) || self.face.page_edge().is_some()
        {
            return None;
        }
        let fit = self.covering(trim).fit(trim);
        let [width, height] = [fit.trim.width.0, fit.trim.height.0];
        let message = format!(
            "this is not the shape of {face}, which is {width:.1} × {height:.1} mm, so it would lose {:.1} mm",
            fit.misfit().0
        );
        let hint = format!(
            "draw it at that size, or on one plain colour. If it includes its bleed, set art-bleed under {table}. \
             To print it all the same, set art-fit = \"crop\" or \"whole\" there"
        );
        Some(Diagnostic::new(message).in_file(&self.face.file).hint(hint).misprint())
    }

    /// Sentences for the summary, about what is done to make it fit `trim`.
    pub fn changes(&self, trim: Size) -> Vec<String> {
        let size = if self.has_shape_of(trim) { trim } else { self.whole_within(trim) };
        changes(&[self.covering(size)], size)
    }

    /// The colour that there is most of along its edge. It is `None` if a picture cannot be decoded, which
    /// the export reports.
    pub fn edge_color(&self) -> Option<Color> {
        const SIDE: usize = 40;
        if let Some(plain) = self.face.page_edge() {
            return Some(plain);
        }
        let pixels = rasterize(&self.face.frame, [SIDE as u32; 2]).ok()?;
        // An average of all would be a muddy colour that the art does not have.
        let mut alike: BTreeMap<[u8; 3], Vec<[u8; 3]>> = BTreeMap::new();
        for (index, pixel) in pixels.as_chunks::<3>().0.iter().enumerate() {
            if [index % SIDE, index / SIDE].iter().any(|at| [0, SIDE - 1].contains(at)) {
                alike.entry(pixel.map(|level| level / 52)).or_default().push(*pixel);
            }
        }
        let most = alike.into_values().max_by_key(Vec::len)?;
        let mean =
            |channel: usize| most.iter().map(|it| usize::from(it[channel])).sum::<usize>() / most.len();
        Some(Rgb([0, 1, 2].map(|channel| mean(channel) as u8)).into())
    }
}

/// The size of the face that the art was made for.
fn designed_size(source: &FaceSource, role: Role, keys: ArtKeys) -> Result<Size> {
    let page = source.page();
    let with_bleed = |usual: Size| Some((usual, page.bleed_round(usual)?));
    let pages = USUAL_PAGES.into_iter().filter(|_| role == Role::Cover && keys.bleed.is_none());
    let usual = pages.filter_map(with_bleed).min_by(|a, b| a.1.0.total_cmp(&b.1.0));
    let stated = usual.filter(|(_, bleed)| *bleed > Mm::ZERO).map(|(size, _)| size).or(source.own_size(keys));
    let unstated = page.size.scaled(page.size.scale_to_fit(UNSTATED_SIZE));
    let size = stated.unwrap_or(unstated.grown(-keys.bleed.unwrap_or_default()));
    if size.shorter() <= Mm::ZERO {
        return Err(Diagnostic::new("nothing is left of it within its bleed").hint("lower `art-bleed`"));
    }
    Ok(size)
}
