//! Opens one `[[cards]]` of a kit file: lists its cards, and reads each template or picture that they use.

use std::collections::HashMap;
use std::path::Path;

use rayon::prelude::*;

use super::folder::is_picture;
use super::rows::{FaceFile, ListedCard, Lister, unknown_column};
use super::{CardsSection, FaceMaker, FaceSource, Located, ShapeName};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::svg::{Art, Reader, xml};
use crate::template::Icons;
use crate::world::Decoding;

pub(super) struct Section<'a> {
    pub keys: &'a CardsSection,
    pub index: usize,
    pub cards: Vec<ListedCard>,
    pub icons: Icons,
    /// The files that could be read. The errors of the other files have been reported.
    pub sources: HashMap<FaceFile, FaceSource>,
}

/// A file, and the cards that have it on one of their sides.
struct FileUse<'a> {
    file: &'a FaceFile,
    is_front: bool,
    cards: Vec<&'a ListedCard>,
}

/// Opens a finished face. Only a template wraps text, so a drawing that needs that is opened as a fixed one.
fn finished(maker: &FaceMaker, path: &Path) -> Result<FaceSource, Vec<Diagnostic>> {
    let wraps_text = |Source { text, .. }| {
        let mut widths = text.split("inline-size:").skip(1).filter_map(xml::length);
        text.contains("<flowRoot") || text.contains("shape-inside:url") || widths.any(|width| width > 0.0)
    };
    if Reader::is_svg(path)
        && maker.reader.world.decoded(path, xml::MAX_BYTES, Decoding::UTF_8).is_ok_and(wraps_text)
        && let Ok(FaceSource::Template(template)) = maker.source(path, &[])
        && !template.varies()
    {
        return Ok(FaceSource::Template(template));
    }
    maker.reader.art(path).map(FaceSource::Finished).map_err(|error| vec![error])
}

impl<'a> Section<'a> {
    /// `keys` are those of the `lister`, and come at this `index` in the kit file.
    pub fn open(lister: Lister, keys: &'a CardsSection, index: usize) -> Result<Self> {
        let maker = lister.maker;
        let cards = lister.list()?;
        let uses = uses(&cards);
        let read = |used: &FileUse| match used.file {
            FaceFile::Named(path) | FaceFile::Finished(path) if keys.cut.shape == ShapeName::Outline => {
                maker.outlined_source(path)
            }
            FaceFile::Clipped(clipping) => Ok(FaceSource::Finished(Art::Clipping(clipping.clone()))),
            FaceFile::Named(path) => maker.source(path, &[]),
            FaceFile::Finished(path) => finished(maker, path),
        };
        let read: Vec<_> = uses.par_iter().map(read).collect();
        let mut sources = HashMap::new();
        for (used, source) in uses.iter().zip(read) {
            match source {
                Ok(source) if used.accepts(&source, maker, keys) => {
                    sources.insert(used.file.clone(), source);
                }
                Ok(_) => {}
                Err(errors) => used.report(errors, maker, keys),
            }
        }
        let icons = keys.icons.as_ref().map(|name| icons(maker, name)).transpose()?.unwrap_or_default();
        Ok(Self { keys, index, cards, icons, sources })
    }

    /// The front of each card, unless its file could not be read.
    pub fn fronts(&self) -> impl Iterator<Item = &FaceSource> {
        self.cards.iter().filter_map(|card| self.sources.get(card.front.as_ref()?))
    }

    pub fn first_front(&self) -> Option<&FaceSource> {
        self.fronts().next()
    }
}

fn icons(maker: &FaceMaker, name: &Located) -> Result<Icons> {
    let world = maker.reader.world;
    let path = maker.path(&name.text);
    if Reader::is_svg(&path) {
        return Icons::in_drawing(&maker.reader, path).map_err(|error| maker.kit.blame(name, error));
    }
    let pictures = maker.kit.files_in(world, name)?.into_iter().filter(|file| is_picture(world, file));
    Ok(Icons::in_folder(path, pictures))
}

/// Each file that the cards use, in the order of first use.
fn uses(cards: &[ListedCard]) -> Vec<FileUse<'_>> {
    let mut uses: Vec<FileUse> = Vec::new();
    let mut places = HashMap::new();
    for card in cards {
        for (file, is_front) in [(&card.front, true), (&card.back, false)] {
            let Some(file) = file else { continue };
            let place = *places.entry(file).or_insert_with(|| {
                uses.push(FileUse { file, is_front, cards: Vec::new() });
                uses.len() - 1
            });
            uses[place].cards.push(card);
        }
    }
    uses
}

impl FileUse<'_> {
    /// The value of `front` or `back` that names the file. A picture in a folder has none.
    fn key<'a>(&self, keys: &'a CardsSection) -> Option<&'a Located> {
        let key = if self.is_front { &keys.front } else { &keys.back };
        key.as_ref().filter(|_| matches!(self.file, FaceFile::Named(_)))
    }

    fn is_chosen_by_row(&self, keys: &CardsSection) -> bool {
        self.key(keys).is_some_and(|key| key.text.contains('{'))
    }

    /// Whether the cards have every name that the template uses. Each name that they lack is reported.
    fn accepts(&self, source: &FaceSource, maker: &FaceMaker, keys: &CardsSection) -> bool {
        let FaceSource::Template(template) = source else { return true };
        let first = self.cards[0];
        let known = first.record.names();
        let unknown = template.unknown_names(&known, |name| unknown_column(name, &known));
        if !unknown.is_empty() {
            for error in unknown {
                maker.diagnostics.error_on(&first.mention, error);
            }
            return false;
        }
        if !template.varies() && self.is_front && keys.data.is_some() && !self.is_chosen_by_row(keys) {
            let warning =
                Diagnostic::new("this template has no placeholder or binding, so its cards are all alike");
            let hint = "its text may have been exported as outlines: export it as text, with {{ name }} where a column goes";
            maker.diagnostics.warn(warning.in_file(source.path()).hint(hint));
        }
        true
    }

    /// Reports why the file cannot be read. If the rows choose their files, the errors name those rows.
    fn report(&self, errors: Vec<Diagnostic>, maker: &FaceMaker, keys: &CardsSection) {
        for mut error in errors {
            if let Some(key) = self.key(keys) {
                error = maker.kit.blame(key, error);
            }
            if self.is_chosen_by_row(keys) {
                for card in &self.cards {
                    maker.diagnostics.error_on(&card.mention, error.clone());
                }
            } else {
                maker.diagnostics.error(error);
            }
        }
    }
}
