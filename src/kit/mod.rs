//! Reads whatever `--kit` names, finds out which kind of game it is, and has that game's module make the job.

mod file;
mod pdf_keys;

use std::path::Path;

pub use self::pdf_keys::describe as describe_pdf;
use crate::design::DesignOptions;
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Source, printable};
use crate::finder::Backs;
use crate::geometry::{Mm, Size};
use crate::own_cards::{self, ArtFit, ArtKeys, CardsSection, Edition, KitFile, Located};
use crate::press::job::Job;
use crate::strategy::GridChoices;
use crate::table::{self, RowRanges};
use crate::text::Wording;
use crate::threefold::kit::{Examined, Look, Style, Suit, Violation};
use crate::world::{Decoding, Encoding, MEGABYTE, World};
use crate::{pdf, threefold};

/// The kit file that is read when `--kit` names a folder.
const KIT_FILE_NAME: &str = "kit.toml";

pub enum Kit {
    /// A game of the user's own cards.
    Own(Box<KitFile>),
    /// A threefold kit, whose tables may still break the rules.
    Threefold(Box<Examined>),
}

/// What the command line says of how a kit is drawn.
#[derive(Debug, Clone, Default)]
pub struct Choices {
    pub edition: Edition,
    pub pages: Option<RowRanges>,
    pub backs: Option<Backs>,
    pub design: DesignOptions,
    pub card_size: Option<Size>,
    pub art_bleed: Option<Mm>,
    pub art_fit: Option<ArtFit>,
    pub look: Look,
    pub grids: GridChoices,
    pub allow_unpaired: bool,
}

/// Why a kit makes no job.
pub enum Refusal {
    /// Its tables break the rules.
    BrokenRules(Vec<Violation>),
    /// A file cannot be understood. Any further errors are in the diagnostics.
    Unreadable(Diagnostic),
}

impl From<Diagnostic> for Refusal {
    fn from(error: Diagnostic) -> Self {
        Self::Unreadable(error)
    }
}

/// Reads a built-in set, a kit file, a file of group tables, or a folder. `encoding` is that of the file.
pub fn read(
    world: &dyn World,
    name: &Path,
    encoding: Option<Encoding>,
    diagnostics: &Diagnostics,
) -> Result<Kit> {
    // No file or folder hides a built-in set of the same name.
    if let Some(source) = threefold::kit::built_in(name) {
        return file::read(world, source, diagnostics);
    }
    let mut path = name.to_owned();
    if world.list(name).is_some() {
        path.push(KIT_FILE_NAME);
        if !world.exists(&path) {
            return Ok(Kit::Own(folder_of_pictures(&path).into()));
        }
    } else if pdf::is_pdf(name) {
        return Ok(Kit::Own(finished_pdf(name).into()));
    } else if name.extension().is_none() && name.components().count() <= 1 && !world.exists(name) {
        let mut unknown =
            Diagnostic::unknown("kit", &name.to_string_lossy(), threefold::kit::built_in_names());
        unknown.hint = unknown.hint.map(|hint| hint + ", or a .pdf, .toml, .csv, .xlsx, .ods or .txt file");
        return Err(unknown);
    }
    let source = if table::is_workbook(&path) {
        table::transcript(world, &path)?
    } else {
        world.decoded(&path, MEGABYTE, Decoding::by_flag(encoding))?
    };
    if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
        return file::read(world, source, diagnostics);
    }
    Ok(Kit::Threefold(threefold::kit::from_tables(&source, diagnostics)?.into()))
}

/// The folder that holds the files of the kit `name`. A built-in set has none.
pub fn folder<'a>(world: &dyn World, name: &'a Path) -> Option<&'a Path> {
    if threefold::kit::built_in(name).is_some() {
        return None;
    }
    if world.list(name).is_some() { Some(name) } else { name.parent() }
}

/// Makes up the kit file that a bare folder of pictures would have at `path`: one `[[cards]]` with them all.
fn folder_of_pictures(path: &Path) -> KitFile {
    KitFile {
        source: Source { path: path.to_owned(), text: String::new() },
        cards: vec![CardsSection { pictures: Some(Located::default()), ..CardsSection::default() }],
        ..KitFile::default()
    }
}

/// Makes up the kit file that a PDF would have: one `[[cards]]` that names it.
fn finished_pdf(path: &Path) -> KitFile {
    let [name, stem] =
        [path.file_name(), path.file_stem()].map(|it| it.unwrap_or_default().to_string_lossy());
    KitFile {
        source: Source { path: path.to_owned(), text: String::new() },
        title: Some(printable(&stem)),
        cards: vec![CardsSection {
            pdf: Some(Located { text: name.into(), span: 0..0 }),
            ..CardsSection::default()
        }],
        ..KitFile::default()
    }
}

impl Kit {
    pub fn job(
        self,
        world: &dyn World,
        words: Wording,
        choices: Choices,
        diagnostics: &Diagnostics,
    ) -> Result<Job, Refusal> {
        let Choices {
            edition,
            pages,
            backs,
            design,
            card_size,
            art_bleed,
            art_fit,
            look,
            grids,
            allow_unpaired,
        } = choices;
        let art = ArtKeys { bleed: art_bleed, fit: art_fit };
        let settle = |file: &mut KitFile| {
            for section in &mut file.cards {
                section.art = art.or(section.art);
                section.layout.pages = pages.clone().or(section.layout.pages.take());
                section.layout.backs = backs.clone().or(section.layout.backs.take());
            }
            if (pages.is_some() || backs.is_some()) && file.cards.iter().all(|section| section.pdf.is_none())
            {
                let error =
                    Diagnostic::new("--pages and --backs are about a PDF of cards, and this kit has none");
                return Err(error.hint("name one with --kit game.pdf"));
            }
            file.take_edition(world, &edition, diagnostics).map(|()| file.edition.clone())
        };
        let (edition, job) = match self {
            Self::Own(mut file) => {
                let look_flag = (look != Look::Classic).then_some("--look");
                for flag in look_flag.into_iter().chain(grids.flags()) {
                    diagnostics.warn(Diagnostic::new(format!("{flag} does nothing for a game of your own")));
                }
                if design.ink_saver {
                    diagnostics.warn_all(ink_saver_warning(&[
                        (!file.cards.is_empty(), "cards"),
                        (!file.boards.is_empty(), "board"),
                        (file.cover.is_some(), "cover"),
                        (file.own_box.front.is_some() || file.own_box.back.is_some(), "box art"),
                    ]));
                }
                (settle(&mut file)?, own_cards::job(world, &file, words, design, card_size, diagnostics)?)
            }
            Self::Threefold(examined) => {
                let mut kit = examined.verified(allow_unpaired, diagnostics).map_err(Refusal::BrokenRules)?;
                let edition = settle(&mut kit.style.file)?;
                kit.style.templates.art = art.or(kit.style.templates.art);
                kit.style.look = look;
                if design.ink_saver {
                    diagnostics.warn_all(ink_saver_warning(&own_parts(&kit.style)));
                }
                (edition, threefold::job(world, kit, words, design, grids, card_size, diagnostics)?)
            }
        };
        edition.refuse_unused()?;
        Ok(job)
    }
}

/// The parts of a threefold kit that a user may draw, each with whether this one's user did.
fn own_parts(style: &Style) -> [(bool, &'static str); 5] {
    // The plain look has templates of its own for both faces.
    let is_classic = style.look == Look::Classic;
    let has_own_fronts = style.templates.front.is_some();
    let has_suit_pictures = Suit::ALL.into_iter().any(|suit| style.suit(suit).art.is_some());
    [
        (is_classic && has_own_fronts, "fronts"),
        (is_classic && !has_own_fronts && has_suit_pictures, "suit pictures"),
        (is_classic && (style.templates.back.is_some() || style.back_art.is_some()), "backs"),
        (!style.file.cards.is_empty(), "extra cards"),
        (style.field_art.is_some(), "field picture"),
    ]
}

/// Names those of the `parts` that are the user's own, if any are.
fn ink_saver_warning(parts: &[(bool, &str)]) -> Option<Diagnostic> {
    let own: Vec<&str> = parts.iter().filter_map(|(is_own, name)| is_own.then_some(*name)).collect();
    let names = match own.split_last()? {
        (last, []) => last.to_string(),
        (last, others) => format!("{} or {last}", others.join(", ")),
    };
    let hint = "it lightens only what trikit draws; for less ink, lighten your artwork or use the printer's draft mode";
    Some(Diagnostic::new(format!("--ink-saver does nothing to your own {names}")).hint(hint))
}

#[cfg(test)]
pub(crate) mod tests;
