//! Draws all the `[[cards]]` of a kit, and sorts them into sets by their piece, size and shape.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::cutting::Cutting;
use super::fitting::OBLONG;
use super::misfits::changes;
use super::rows::{FaceFile, ListedCard, Lister};
use super::section::Section;
use super::sizes::{own_sizes, stated_size};
use super::{ArtFit, Face, FaceMaker, FaceSource, MOST_CARDS, OwnSet, Purpose, Role, ShapeName, pdf_cards};
use crate::checksum::crc32;
use crate::diagnostic::{Diagnostic, Result};
use crate::finder::{Found, FoundCard};
use crate::geometry::{Shape, Size};

const MOST_SETS: usize = 200;

#[derive(Default)]
pub struct OwnCards {
    /// In the order in which they first come in the kit file. None is empty.
    pub sets: Vec<OwnSet>,
    /// The pieces in which some card has a back.
    pub(super) pieces_with_backs: BTreeSet<String>,
    /// What was found in each PDF.
    pub(super) found: Vec<Found>,
    /// The files of all icons, by name.
    pub(super) icons: Vec<(String, PathBuf)>,
}

/// How the cards with one front and one back are cut out of their pages.
struct Recipe<'a> {
    cutting: Cutting,
    /// The size that they will most likely be printed at.
    trim: Size,
    /// The source and the purpose of the front, and of the back if there is one.
    front: (&'a FaceSource, Purpose),
    back: Option<(&'a FaceSource, Purpose)>,
}

impl OwnCards {
    /// `designed` is the kit's size and `asked` the one on the command line. They are for the sections that name none.
    pub fn draw(maker: &FaceMaker, title: &str, designed: Option<Size>, asked: Option<Size>) -> Result<Self> {
        let diagnostics = maker.diagnostics;
        let (sections, found) = open_sections(maker, title);
        let common = designed.or(asked.map(|asked| Face::likely_size(Some(asked), asked)));
        let plain = Vec::from_iter(sections.iter().filter(|section| section.keys.cut.takes_common_size()));
        let mut plain_sizes =
            if common.is_none() { own_sizes(&plain, diagnostics) } else { Vec::new() }.into_iter();
        let mut own = Self { found, ..Self::default() };
        for section in &sections {
            let keys = &section.keys.cut;
            let given = if keys.takes_common_size() {
                common.or(plain_sizes.next())
            } else {
                // An outline is measured by its path, and not by its page.
                let has_page_size = keys.shape != ShapeName::Outline;
                keys.size
                    .or(asked)
                    .or(designed)
                    .or_else(|| has_page_size.then(|| stated_size(section, diagnostics))?)
            };
            if let Err(error) = own.add_section(maker, section, given, asked) {
                diagnostics.error_at(&maker.kit.source, section.keys.span.clone(), error);
            }
            own.icons.extend(section.icons.files.clone());
        }
        diagnostics.stop_on_errors()?;
        for set in &own.sets {
            for change in changes(&set.faces, set.cutting.likely_size(asked)) {
                diagnostics.note(change);
            }
        }
        own.find_backs(maker, &sections);
        Ok(own)
    }

    /// Notes which pieces have backs, and warns of the first card of such a piece that has none.
    fn find_backs(&mut self, maker: &FaceMaker, sections: &[Section]) {
        let cards = || {
            let flat = sections.iter().filter(|section| !section.keys.cut.stand);
            flat.flat_map(|section| section.cards.iter().map(|card| (section.keys.piece_name(), card)))
        };
        let with_backs = cards().filter(|(_, card)| card.back.is_some());
        self.pieces_with_backs = with_backs.map(|(piece, _)| piece.to_owned()).collect();
        if let Some((_, bare)) =
            cards().find(|(piece, card)| card.back.is_none() && self.pieces_with_backs.contains(*piece))
        {
            let message = format!(
                "some cards have a back, and others such as {} have none, so theirs is white",
                bare.mention
            );
            let hint = "give every [[cards]] a `back`, or put a back.png in the folder";
            maker.diagnostics.warn(Diagnostic::new(message).hint(hint));
        }
    }

    /// Draws the section's cards into their sets. `given` is the size that the kit asks for.
    fn add_section(
        &mut self,
        maker: &FaceMaker,
        section: &Section,
        given: Option<Size>,
        asked: Option<Size>,
    ) -> Result<()> {
        let mut recipes: FxHashMap<[&Option<FaceFile>; 2], Arc<Recipe>> = FxHashMap::default();
        let mut cards = Vec::new();
        for card in &section.cards {
            let source = |file: &Option<FaceFile>| section.sources.get(file.as_ref()?);
            let recipe = match recipes.entry([&card.front, &card.back]) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(entry) => {
                    // A file that could not be read has been reported.
                    let Some(front) = source(&card.front) else { continue };
                    let cutting = Cutting::of(section, front, given)?;
                    entry.insert(
                        Recipe::new(maker, section, cutting, asked, (front, source(&card.back))).into(),
                    )
                }
            };
            cards.push((card, recipe.clone()));
        }
        let drawn: Vec<_> =
            cards.par_iter().map(|(card, recipe)| recipe.draw(maker, section, card)).collect();
        for ((card, recipe), faces) in cards.into_iter().zip(drawn) {
            match faces {
                [Ok(front), Ok(back)] => {
                    for misprint in front.misprints.iter().chain(&back.misprints) {
                        maker.diagnostics.warn_on(&card.mention, misprint.clone());
                    }
                    self.set_of(maker, section, &recipe.cutting)?.add(&card.name, section.index, front, back);
                }
                faces => {
                    for error in faces.into_iter().filter_map(Result::err).flatten() {
                        maker.diagnostics.error_on(&card.mention, error);
                    }
                }
            }
        }
        Ok(())
    }

    fn set_of(&mut self, maker: &FaceMaker, section: &Section, cutting: &Cutting) -> Result<&mut OwnSet> {
        let index = self.sets.iter().position(|set| set.cutting == *cutting).unwrap_or(self.sets.len());
        if index == MOST_SETS {
            return Err(Diagnostic::new(format!(
                "with these the kit has more than {MOST_SETS} sizes and shapes"
            ))
            .hint("part the pieces among several kits"));
        } else if index == self.sets.len() {
            // A bare folder of pictures has no kit file to point into.
            let span = Some(section.keys.span.clone()).filter(|span| !span.is_empty());
            self.sets.push(OwnSet::new(cutting.clone(), span.map(|span| maker.kit.source.error(span, ""))));
        }
        Ok(&mut self.sets[index])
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

impl<'a> Recipe<'a> {
    fn new(
        maker: &FaceMaker,
        section: &Section,
        cutting: Cutting,
        asked: Option<Size>,
        (front, back): (&'a FaceSource, Option<&'a FaceSource>),
    ) -> Self {
        let keys = section.keys.art;
        let designed = section.first_front().unwrap_or(front).designed_size(keys, cutting.size);
        let purpose = |role, window| Purpose { window, ..Purpose::new(role, keys, designed) };
        // A standee without a back shows its front on both sides.
        let back = back.or(cutting.stands.then_some(front)).map(|back| {
            let (window, fault) = cutting.back_window([front, back], keys.bleed);
            maker.diagnostics.warn_all(fault);
            let mut purpose = purpose(Role::Back, window);
            // No page has the shape of an outline, so one that is not drawn for it has to be cropped.
            if window.is_none() && matches!(cutting.shape, Shape::Outline(_)) {
                purpose.keys.fit = keys.fit.or(Some(ArtFit::Crop));
            }
            (back, purpose)
        });
        let front = (front, purpose(Role::Front, cutting.window(front, keys.bleed)));
        Self { trim: cutting.likely_size(asked), cutting, front, back }
    }

    fn draw(
        &self,
        maker: &FaceMaker,
        section: &Section,
        card: &ListedCard,
    ) -> [Result<Face, Vec<Diagnostic>>; 2] {
        let draw = |(source, purpose): (&FaceSource, Purpose), shape: &Shape| {
            let mut face = maker.face(source, &card.record, &section.icons, (self.trim, shape), purpose)?;
            if *shape == Shape::Hexagon && purpose.window.is_some() {
                face.misprints.extend(self.lost_points(&face));
            }
            Ok(face)
        };
        let shape = &self.cutting.shape;
        [
            draw(self.front, shape),
            self.back.map_or(Ok(Face::blank(self.trim)), |back| draw(back, &shape.mirrored())),
        ]
    }

    /// A square page does not tell which way its hexagon points. Says so if the art points the other way.
    fn lost_points(&self, face: &Face) -> Option<Diagnostic> {
        let art = face.frame.bounds()?.intersection(face.frame.rect()).size();
        let fills_page =
            face.frame.size.longer().fits(art.longer() * 1.05) && art.shorter() > art.longer() * 0.8;
        let is_across =
            art.longer() > art.shorter() * OBLONG && art.is_landscape() != self.trim.is_landscape();
        (fills_page && is_across).then(|| {
            let Size { width, height } = self.trim.swapped();
            Diagnostic::new("this hexagon points the other way from its cut, and would lose its points")
                .in_file(&face.file)
                .hint(format!("give both its sides, as in size = \"{width}x{height}\""))
                .misprint()
        })
    }
}

/// A section that cannot be opened is reported and left out, so that the errors of the others are found too.
///
/// A PDF with cards of several sizes gives a section for each.
fn open_sections<'a>(maker: &'a FaceMaker, title: &str) -> (Vec<Section<'a>>, Vec<Found>) {
    let mut sections = Vec::new();
    let mut all_found = Vec::new();
    let mut room = MOST_CARDS;
    for (index, keys) in maker.kit.cards.iter().enumerate() {
        let found = keys.pdf.as_ref().map(|name| pdf_cards::find(maker, keys, name)).transpose();
        let Some(found) = maker.diagnostics.report(found) else { continue };
        let same_size = |a: &FoundCard, b: &FoundCard| a.front.frame.size == b.front.frame.size;
        let runs = found.as_ref().map_or(vec![&[][..]], |found| found.cards.chunk_by(same_size).collect());
        for found in runs {
            let section = Section::open(Lister { maker, keys, title, room, found }, keys, index);
            if let Some(section) = maker.diagnostics.report(section) {
                room -= section.cards.len();
                sections.push(section);
            }
        }
        all_found.extend(found);
    }
    (sections, all_found)
}
