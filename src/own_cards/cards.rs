//! Draws all the `[[cards]]` of a kit, and sorts them into sets by their size.

use std::collections::HashSet;
use std::path::PathBuf;

use rayon::prelude::*;

use super::misfits::changes;
use super::rows::{FaceFile, ListedCard, Lister};
use super::section::Section;
use super::sizes::own_sizes;
use super::{Face, FaceMaker, MOST_CARDS, OwnSet, Purpose, Role};
use crate::checksum::crc32;
use crate::diagnostic::{Diagnostic, Result};
use crate::geometry::Size;

#[derive(Default)]
pub struct OwnCards {
    /// In the order in which their sizes first come in the kit file. None is empty.
    pub sets: Vec<OwnSet>,
    pub has_backs: bool,
    /// The files of all icons, by name.
    pub(super) icons: Vec<(String, PathBuf)>,
}

impl OwnCards {
    /// `designed` is the kit's size and `asked` the one on the command line. With either, there is one set at most.
    pub fn draw(maker: &FaceMaker, title: &str, designed: Option<Size>, asked: Option<Size>) -> Result<Self> {
        let sections = open_sections(maker, title);
        let sizes = match (designed, asked) {
            (Some(size), _) => vec![size; sections.len()],
            (None, Some(asked)) => vec![Face::likely_size(Some(asked), asked); sections.len()],
            (None, None) => own_sizes(&sections, maker.diagnostics),
        };
        let mut own = Self::default();
        for (number, (section, size)) in sections.iter().zip(sizes).enumerate() {
            own.add_section(maker, section, number, size, Face::likely_size(asked, size));
            own.icons.extend(section.icons.files.clone());
        }
        maker.diagnostics.stop_on_errors()?;
        for change in own.sets.iter().flat_map(|set| changes(&set.faces, Face::likely_size(asked, set.size)))
        {
            maker.diagnostics.note(change);
        }

        let cards = || sections.iter().flat_map(|section| &section.cards);
        own.has_backs = cards().any(|card| card.back.is_some());
        if let Some(bare) = cards().find(|card| own.has_backs && card.back.is_none()) {
            let message = format!(
                "some cards have a back, and others such as {} have none, so theirs is white",
                bare.mention
            );
            let hint = "give every [[cards]] a `back`, or put a back.png in the folder";
            maker.diagnostics.warn(Diagnostic::new(message).hint(hint));
        }
        Ok(own)
    }

    /// Draws the section's cards for a print of `trim`, into the set of those that are designed for `size`.
    fn add_section(&mut self, maker: &FaceMaker, section: &Section, number: usize, size: Size, trim: Size) {
        let designed =
            section.first_front().map_or(size, |front| front.designed_size(section.keys.art, size));
        let draw = |card: &ListedCard, file: &Option<FaceFile>, role| {
            let Some(source) = file.as_ref().and_then(|file| section.sources.get(file)) else {
                return Ok(Face::blank(trim));
            };
            let purpose = Purpose { role, keys: section.keys.art, designed };
            maker.face(source, &card.record, &section.icons, trim, purpose)
        };
        let draw_both =
            |card: &ListedCard| [draw(card, &card.front, Role::Front), draw(card, &card.back, Role::Back)];
        let drawn: Vec<_> = section.cards.par_iter().map(draw_both).collect();
        for (card, faces) in section.cards.iter().zip(drawn) {
            match faces {
                [Ok(front), Ok(back)] => {
                    for misprint in front.misprints.iter().chain(&back.misprints) {
                        maker.diagnostics.warn_on(&card.mention, misprint.clone());
                    }
                    self.set_of(size).add(&card.name, number, front, back);
                }
                faces => {
                    for error in faces.into_iter().filter_map(Result::err).flatten() {
                        maker.diagnostics.error_on(&card.mention, error);
                    }
                }
            }
        }
    }

    fn set_of(&mut self, size: Size) -> &mut OwnSet {
        let place = self.sets.iter().position(|set| set.size == size).unwrap_or_else(|| {
            self.sets.push(OwnSet::new(size));
            self.sets.len() - 1
        });
        &mut self.sets[place]
    }

    pub fn count(&self) -> usize {
        self.sets.iter().map(OwnSet::count).sum()
    }

    /// What the manifest knows these cards by. It changes with what is printed.
    pub fn checksum(&self) -> String {
        // A drawing counts once, even if it is a front and a back, which are two faces.
        let faces = self.sets.iter().flat_map(|set| {
            let mut seen = HashSet::new();
            set.faces.iter().filter(move |face| seen.insert((face.checksum, &face.file)))
        });
        format!("{:08x}-{}", crc32(faces.map(|face| &face.checksum[..])), self.count())
    }
}

/// A section that cannot be opened is reported and left out, so that the errors of the others are found too.
fn open_sections<'a>(maker: &'a FaceMaker, title: &'a str) -> Vec<Section<'a>> {
    let mut sections = Vec::new();
    let mut room = MOST_CARDS;
    for keys in &maker.kit.cards {
        if let Some(section) = maker.diagnostics.report(Section::open(Lister { maker, keys, title, room })) {
            room -= section.cards.len();
            sections.push(section);
        }
    }
    sections
}
