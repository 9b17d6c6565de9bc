//! Holds the settings of a kit file that any game can use. The module `kit` reads them from the file.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::Edition;
use super::piece_names::CARDS;
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::finder;
use crate::frame::{Cmyk, Color, Font, Rgb};
use crate::geometry::{Mm, Size};
use crate::press::job::CARD_SIDES;
use crate::table::Choices;
use crate::toml_file::Entry;
use crate::world::{Encoding, World};

const MOST_BLEED: Mm = Mm(20.0);
const LONGEST_STOCK: usize = 60;

/// Some text of the kit file, such as a file's name, with its place there.
#[derive(Debug, Clone, Default)]
pub struct Located {
    pub text: String,
    pub span: Range<usize>,
}

/// Each field holds the key of the same name. A kit without a file has the defaults.
#[derive(Debug, Clone, Default)]
pub struct KitFile {
    /// The file itself, which the paths in it are relative to.
    pub source: Source,
    pub title: Option<String>,
    /// `[vars]`, and what the command line adds to them.
    pub edition: Edition,
    pub card_size: Option<Size>,
    /// The font for values and headings, with its path as written. One file may hold several.
    pub font: Option<(String, Vec<Font>)>,
    pub fonts: Vec<Located>,
    pub ground_rgb: Option<Rgb>,
    pub ground_cmyk: Option<Cmyk>,
    pub cards: Vec<CardsSection>,
    pub boards: Vec<BoardSection>,
    pub booklet_text: Option<Source>,
    pub booklet_chapters: Vec<Source>,
    pub booklet_encoding: Option<Encoding>,
    pub cover: Option<Located>,
    /// `art-bleed` and `art-fit` under `[booklet]`.
    pub cover_art: ArtKeys,
    pub own_box: BoxSection,
}

/// `[box]`.
#[derive(Debug, Clone, Default)]
pub struct BoxSection {
    pub front: Option<Located>,
    pub back: Option<Located>,
    pub art: ArtKeys,
}

/// One `[[cards]]`.
#[derive(Debug, Clone, Default)]
pub struct CardsSection {
    pub span: Range<usize>,
    pub piece: Option<Located>,
    pub data: Option<Located>,
    pub encoding: Option<Encoding>,
    pub sheet: Option<Located>,
    pub table: Choices,
    pub front: Option<Located>,
    pub back: Option<Located>,
    pub icons: Option<Located>,
    pub pictures: Option<Located>,
    pub pdf: Option<Located>,
    /// The keys that say where the cards lie in `pdf`.
    pub layout: finder::Request,
    pub art: ArtKeys,
    pub count: Option<usize>,
    pub name: Option<String>,
    pub cut: CutKeys,
}

/// The keys that say how the cards of one `[[cards]]` are cut out.
#[derive(Debug, Clone, Default)]
pub struct CutKeys {
    pub size: Option<Size>,
    pub shape: ShapeName,
    pub corner: Option<Mm>,
    pub stock: Option<String>,
    pub stand: bool,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ShapeName {
    #[default]
    Rectangle,
    Circle,
    Hexagon,
    Outline,
}

/// `art-bleed` and `art-fit`, which say how a page lies on its card or board.
#[derive(Debug, Clone, Copy, Default)]
pub struct ArtKeys {
    /// How much of each side of a page is bleed. Without it, each page's own size must show that.
    pub bleed: Option<Mm>,
    pub fit: Option<ArtFit>,
}

impl ArtKeys {
    /// Reads the key `art-bleed` or `art-fit`.
    pub fn set(&mut self, entry: Entry) -> Result<()> {
        if entry.key.ends_with("art-fit") {
            self.fit = Some(entry.text()?.parse()?);
        } else {
            self.bleed = Some(art_bleed(entry.length()?)?);
        }
        Ok(())
    }

    /// Takes from `others` what these keys do not say.
    pub fn or(self, others: Self) -> Self {
        Self { bleed: self.bleed.or(others.bleed), fit: self.fit.or(others.fit) }
    }
}

/// What to do with a picture that has not the shape of its card.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum ArtFit {
    Crop,
    Whole,
}

impl FromStr for ArtFit {
    type Err = Diagnostic;

    fn from_str(name: &str) -> Result<Self> {
        match &*name.trim().to_lowercase() {
            "crop" => Ok(Self::Crop),
            "whole" => Ok(Self::Whole),
            _ => Err(Diagnostic::unknown("fit", name, ["crop", "whole"])),
        }
    }
}

/// One `[[board]]`.
#[derive(Debug, Clone, Default)]
pub struct BoardSection {
    pub span: Range<usize>,
    pub piece: Option<Located>,
    pub picture: Located,
    pub back: Option<Located>,
    pub size: Option<Size>,
    pub art: ArtKeys,
}

impl CardsSection {
    pub fn piece_name(&self) -> &str {
        self.piece.as_ref().map_or(CARDS, |name| &name.text)
    }

    /// What a virtual table calls these cards: their `name`, or that of their table, folder or front.
    pub fn title(&self) -> Option<String> {
        let file =
            self.data.as_ref().or(self.pictures.as_ref()).or(self.pdf.as_ref()).or(self.front.as_ref());
        let stem = || Some(Path::new(&file?.text).file_stem()?.to_string_lossy().into_owned());
        self.name.clone().or(self.sheet.as_ref().map(|sheet| sheet.text.clone())).or_else(stem)
    }
}

impl CutKeys {
    /// Reads one of the keys.
    pub fn set(&mut self, key: &str, entry: Entry) -> Result<()> {
        match key {
            "size" => self.size = Some(card_size(entry.size()?)?),
            "shape" => self.shape = entry.choice("shape")?,
            "corner" if entry.length()? < Mm::ZERO => return Err(entry.needs("a radius of 0 or more")),
            "corner" => self.corner = Some(entry.length()?),
            "stock" => self.stock = Some(entry.label(LONGEST_STOCK)?),
            "stand" => self.stand = entry.switch()?,
            _ => unreachable!("`{}` is listed as a key, but not read", entry.key),
        }
        Ok(())
    }

    /// Whether the cards have the size of all other plain cards that name none.
    pub fn takes_common_size(&self) -> bool {
        self.size.is_none() && self.shape == ShapeName::Rectangle && !self.stand
    }
}

/// Refuses a size that no card or token has.
pub fn card_size(size: Size) -> Result<Size> {
    let [shortest, longest] = CARD_SIDES;
    if shortest.fits(size.shorter()) && size.longer().fits(longest) {
        return Ok(size);
    }
    Err(Diagnostic::new(format!("a piece of {size} mm is out of range"))
        .hint(format!("each side is {shortest} to {longest} mm")))
}

impl Located {
    pub fn path(entry: Entry) -> Result<Self> {
        Ok(Self { text: entry.path()?.to_owned(), span: entry.span() })
    }
}

/// Refuses more bleed than any art has.
pub fn art_bleed(bleed: Mm) -> Result<Mm> {
    if (Mm::ZERO..=MOST_BLEED).contains(&bleed) {
        return Ok(bleed);
    }
    Err(Diagnostic::new(format!("art cannot have {bleed} mm of bleed"))
        .hint(format!("it is from 0 to {MOST_BLEED} mm")))
}

impl KitFile {
    pub fn path(&self, world: &dyn World, name: &str) -> PathBuf {
        world.beside(&self.source.path, name)
    }

    /// Points an error about a whole file at the place where the kit file names that file. An error that has
    /// a place already keeps it.
    pub fn blame(&self, name: &Located, error: Diagnostic) -> Diagnostic {
        if error.place.is_some() || name.span.is_empty() {
            return error;
        }
        self.source.locate(name.span.clone(), error.while_using(name.text.as_ref()))
    }

    pub fn files_in(&self, world: &dyn World, folder: &Located) -> Result<BTreeSet<PathBuf>> {
        let path = self.path(world, &folder.text);
        world.permit(&path).map_err(|error| self.blame(folder, error))?;
        world.list(&path).ok_or_else(|| {
            let missing = Diagnostic::new("there is no such folder").in_file(&path);
            self.blame(folder, missing.hint("paths are relative to the kit file"))
        })
    }

    /// The booklet's Markdown files, in order.
    pub fn booklet(&self) -> impl Iterator<Item = &Source> {
        self.booklet_text.iter().chain(&self.booklet_chapters)
    }

    pub fn heading_fonts(&self) -> Vec<Font> {
        self.font.as_ref().map(|(_, fonts)| fonts.clone()).unwrap_or_default()
    }

    /// The ground colour, which is `usual` by default. A new RGB value also replaces the CMYK inks of
    /// `usual`.
    pub fn ground(&self, usual: Color) -> Color {
        let color = self.ground_rgb.filter(|rgb| *rgb != usual.rgb).map_or(usual, Color::from);
        Color { cmyk: self.ground_cmyk.unwrap_or(color.cmyk), ..color }
    }
}
