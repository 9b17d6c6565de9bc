//! Reads kit files. It takes the keys that any game can have, and passes a threefold kit's own keys on.

use toml::de::DeTable;

use super::{Kit, pdf_keys};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Source};
use crate::finder::{Backs, Request};
use crate::frame::Font;
use crate::own_cards::{
    self, BoardSection, CardsSection, KitFile, Located, MOST_CARDS, ShapeName, Variable, piece_names,
};
use crate::table::{Choices, CountColumn};
use crate::threefold;
use crate::toml_file::{self, Entry, Schema};
use crate::world::{Decoding, MEGABYTE, World};

pub(super) const COMMON_KEYS: [&str; 11] = [
    "format",
    "vars",
    "title",
    "card-size",
    "font",
    "fonts",
    "ground.color",
    "ground.cmyk",
    "booklet.text",
    "booklet.chapters",
    "booklet.encoding",
];
pub(super) const CARDS_KEYS: [&str; 28] = [
    "cards.front",
    "cards.back",
    "cards.piece",
    "cards.data",
    "cards.encoding",
    "cards.sheet",
    "cards.rows",
    "cards.hidden-rows",
    "cards.count-column",
    "cards.icons",
    "cards.pictures",
    "cards.art-bleed",
    "cards.art-fit",
    "cards.count",
    "cards.name",
    "cards.size",
    "cards.shape",
    "cards.corner",
    "cards.stock",
    "cards.stand",
    "cards.pdf",
    "cards.pages",
    "cards.backs",
    "cards.grid",
    "cards.cell",
    "cards.gap",
    "cards.origin",
    "cards.skip",
];
/// Only a game of the user's own has these. A threefold kit has `[field]` instead.
pub(super) const BOARD_KEYS: [&str; 6] =
    ["board.picture", "board.back", "board.piece", "board.size", "board.art-bleed", "board.art-fit"];
/// The art on the outside of a game of the user's own.
pub(super) const OUTSIDE_KEYS: [&str; 7] = [
    "booklet.cover",
    "booklet.art-bleed",
    "booklet.art-fit",
    "box.front",
    "box.back",
    "box.art-bleed",
    "box.art-fit",
];

const LONGEST_TITLE: usize = 120;
const LONGEST_CARD_NAME: usize = 60;
const MOST_CARDS_SECTIONS: usize = 100;
const MOST_BOARDS: usize = 100;
/// How many chapters may follow the threefold rules.
const MOST_CHAPTERS: usize = 50;

/// A file with `[[cards]]` or a board, and no `[[decks]]` is a game of the user's own.
pub(super) fn read(world: &dyn World, source: Source, diagnostics: &Diagnostics) -> Result<Kit> {
    let source = &toml_file::with_plain_spaces(source);
    let document = toml_file::parse(source)?;
    let has = |key| value_of(&document, key).is_some();
    let is_own_game = (has("cards") || has("board")) && !has("decks");
    let own_keys =
        if is_own_game { [&OUTSIDE_KEYS[..], &BOARD_KEYS].concat() } else { threefold::kit::KEYS.into() };
    let schema = Schema {
        keys: &[&COMMON_KEYS[..], &own_keys, &CARDS_KEYS].concat(),
        lists: &["cards", "board", "decks"],
    };
    let mut entries = schema.entries(source, &document, diagnostics);
    let has_only_known_keys = !diagnostics.has_errors();

    let tables =
        |key| value_of(&document, key).map(Entry::items).unwrap_or_default().into_iter().map(Entry::span);
    let cards = tables("cards").map(|span| CardsSection { span, ..CardsSection::default() }).collect();
    let boards = tables("board").map(|span| BoardSection { span, ..BoardSection::default() }).collect();
    let file = KitFile { source: source.clone(), cards, boards, ..KitFile::default() };
    let mut reader = Reader { world, file, is_own_game };
    let threefold_entries: Vec<Entry> =
        entries.extract_if(.., |entry| threefold::kit::KEYS.contains(&entry.key)).collect();
    // The booklet's files are opened as their keys are read, so their encoding must be known by then.
    entries.sort_by_key(|entry| entry.key != "booklet.encoding");
    for entry in entries.iter().copied() {
        match reader.set(entry) {
            Ok(()) => {}
            // An error about a file that the entry names has its place already.
            Err(error) if error.place.is_some() => diagnostics.error(error),
            Err(error) => diagnostics.error_at(source, entry.span(), error),
        }
    }
    // A misspelt key would be reported a second time as a missing one.
    if has_only_known_keys {
        report_missing_keys(&reader.file, &entries, diagnostics);
    }
    if is_own_game {
        diagnostics.stop_on_errors()?;
        piece_names::report_clashes(&reader.file, diagnostics);
        diagnostics.stop_on_errors()?;
        return Ok(Kit::Own(reader.file.into()));
    }
    Ok(Kit::Threefold(
        threefold::kit::from_kit_file(world, reader.file, threefold_entries, diagnostics)?.into(),
    ))
}

fn value_of<'a>(document: &'a DeTable<'a>, key: &'static str) -> Option<Entry<'a>> {
    let (_, value) = document.iter().find(|(name, _)| name.get_ref().eq_ignore_ascii_case(key))?;
    Some(Entry { key, value })
}

struct Reader<'a> {
    world: &'a dyn World,
    file: KitFile,
    is_own_game: bool,
}

impl Reader<'_> {
    fn set(&mut self, entry: Entry) -> Result<()> {
        match entry.key.split_once('.').unwrap_or(("", entry.key)) {
            ("", "format") => {}
            ("", "vars") => self.file.edition.variables = Variable::read_all(&self.file.source, entry)?,
            ("", "title") => self.file.title = Some(entry.label(LONGEST_TITLE)?),
            ("", "card-size") => self.file.card_size = Some(entry.size()?),
            ("", "font") => self.file.font = Some(self.font(entry)?),
            ("", "fonts") => {
                self.file.fonts = entry.items().into_iter().map(Located::path).collect::<Result<_>>()?
            }
            ("ground", "color") => self.file.ground_rgb = Some(entry.rgb()?),
            ("ground", "cmyk") => self.file.ground_cmyk = Some(entry.cmyk()?),
            ("booklet", "encoding") => self.file.booklet_encoding = Some(entry.text()?.parse()?),
            ("booklet", "text") => self.file.booklet_text = Some(self.markdown(entry)?),
            ("booklet", "chapters") => self.file.booklet_chapters = self.chapters(entry)?,
            ("board", key) => {
                set_board(table_of(entry, &mut self.file.boards, |it| it.span.start), key, entry)?
            }
            ("cards", key @ ("piece" | "size" | "shape" | "corner" | "stock" | "stand"))
                if !self.is_own_game =>
            {
                return Err(Diagnostic::new(format!(
                    "the extra cards of a threefold kit cannot have a `{key}`"
                ))
                .hint(
                    "they go with the kit's cards: leave the key out, or give them a kit file of their own",
                ));
            }
            ("booklet", "cover") => self.file.cover = Some(Located::path(entry)?),
            ("booklet", "art-bleed" | "art-fit") => self.file.cover_art.set(entry)?,
            ("box", "front") => self.file.own_box.front = Some(Located::path(entry)?),
            ("box", "back") => self.file.own_box.back = Some(Located::path(entry)?),
            ("box", "art-bleed" | "art-fit") => self.file.own_box.art.set(entry)?,
            ("cards", "backs") => {
                let backs = match entry.path()?.parse()? {
                    Backs::File(_) => Backs::File(self.file.path(self.world, entry.path()?)),
                    named => named,
                };
                table_of(entry, &mut self.file.cards, |it| it.span.start).layout.backs = Some(backs);
            }
            ("cards", key) => {
                set_cards(table_of(entry, &mut self.file.cards, |it| it.span.start), key, entry)?
            }
            _ => unreachable!("`{}` is listed as a key, but not read", entry.key),
        }
        Ok(())
    }

    fn font(&self, entry: Entry) -> Result<(String, Vec<Font>)> {
        let name = Located::path(entry)?;
        let fonts = Font::load(self.world, &self.file.path(self.world, &name.text));
        Ok((name.text.clone(), fonts.map_err(|error| self.file.blame(&name, error))?))
    }

    fn markdown(&self, entry: Entry) -> Result<Source> {
        let name = Located::path(entry)?;
        let path = self.file.path(self.world, &name.text);
        let text = self.world.decoded(&path, MEGABYTE, Decoding::by_key(self.file.booklet_encoding));
        text.map_err(|error| self.file.blame(&name, error))
    }

    fn chapters(&self, entry: Entry) -> Result<Vec<Source>> {
        if !self.is_own_game && entry.items().len() > MOST_CHAPTERS {
            return Err(entry.needs(&format!("at most {MOST_CHAPTERS} files")));
        }
        entry.items().into_iter().map(|item| self.markdown(item)).collect()
    }
}

/// The table that `entry` belongs to, which is the last one that starts before it.
fn table_of<'a, T>(entry: Entry, tables: &'a mut [T], start: fn(&T) -> usize) -> &'a mut T {
    let before = tables.partition_point(|table| start(table) <= entry.span().start);
    &mut tables[before.saturating_sub(1)]
}

fn set_board(board: &mut BoardSection, key: &str, entry: Entry) -> Result<()> {
    match key {
        "piece" => board.piece = Some(piece_names::read(entry)?),
        "picture" => {
            // With its place, a picture whose name is refused is not reported as missing too.
            board.picture.span = entry.span();
            board.picture = Located::path(entry)?;
        }
        "back" => board.back = Some(Located::path(entry)?),
        "size" => board.size = Some(own_cards::board_size(entry.size()?)?),
        "art-bleed" | "art-fit" => board.art.set(entry)?,
        _ => unreachable!("`{}` is listed as a key, but not read", entry.key),
    }
    Ok(())
}

fn set_cards(cards: &mut CardsSection, key: &str, entry: Entry) -> Result<()> {
    match key {
        "front" => cards.front = Some(Located::path(entry)?),
        "back" => cards.back = Some(Located::path(entry)?),
        "piece" => cards.piece = Some(piece_names::read(entry)?),
        "data" => cards.data = Some(Located::path(entry)?),
        "encoding" => cards.encoding = Some(entry.text()?.parse()?),
        "sheet" => cards.sheet = Some(Located::path(entry)?),
        "rows" => cards.table.rows = Some(entry.text()?.parse()?),
        "hidden-rows" => cards.table.hidden_rows = Some(entry.choice("choice for hidden rows")?),
        "count-column" => cards.table.count_column = Some(count_column(entry)?),
        "icons" => cards.icons = Some(Located::path(entry)?),
        "pictures" => cards.pictures = Some(Located::path(entry)?),
        "pdf" => cards.pdf = Some(Located::path(entry)?),
        "pages" | "grid" | "cell" | "gap" | "origin" | "skip" => {
            pdf_keys::set(&mut cards.layout, key, entry)?
        }
        "art-bleed" | "art-fit" => cards.art.set(entry)?,
        "count" => cards.count = Some(entry.whole_number(0..=MOST_CARDS)?),
        "name" => cards.name = Some(entry.label(LONGEST_CARD_NAME)?),
        _ => cards.cut.set(key, entry)?,
    }
    Ok(())
}

fn count_column(entry: Entry) -> Result<CountColumn> {
    match (entry.switch(), entry.text()) {
        (Ok(false), _) => Ok(CountColumn::None),
        (_, Ok(heading)) => Ok(CountColumn::Named(heading.to_owned())),
        _ => Err(entry.needs("the heading of a column in quotes, or false")),
    }
}

/// Reports keys that are missing or do not go together.
fn report_missing_keys(file: &KitFile, entries: &[Entry], diagnostics: &Diagnostics) {
    for section in &file.cards {
        if let Some(error) = key_error(section) {
            diagnostics.error_at(&file.source, section.span.clone(), error);
        }
    }
    if let Some(cover) = &file.cover
        && entries.iter().all(|entry| !["booklet.text", "booklet.chapters"].contains(&entry.key))
    {
        let error =
            Diagnostic::new("this booklet has a cover, but no `text`").hint("add text = \"rules.md\"");
        diagnostics.error_at(&file.source, cover.span.clone(), error);
    }
    if let Some(section) = file.cards.get(MOST_CARDS_SECTIONS) {
        let error = Diagnostic::new(format!("a kit may have {MOST_CARDS_SECTIONS} [[cards]] at most"));
        diagnostics.error_at(&file.source, section.span.clone(), error.hint("list the cards in a table"));
    }
    if let Some(board) = file.boards.get(MOST_BOARDS) {
        let error = Diagnostic::new(format!("a kit may have {MOST_BOARDS} [[board]] at most"));
        diagnostics.error_at(&file.source, board.span.clone(), error.hint("list small boards as [[cards]]"));
    }
    for board in file.boards.iter().filter(|board| board.picture.span.is_empty()) {
        let error = Diagnostic::new("this board has no `picture`").hint("add picture = \"board.svg\"");
        diagnostics.error_at(&file.source, board.span.clone(), error);
    }
}

/// The error for a `[[cards]]` that lacks a key, or has keys that do not go together.
fn key_error(cards: &CardsSection) -> Option<Diagnostic> {
    let (message, hint) = if cards.pdf.is_some()
        && [&cards.front, &cards.data, &cards.pictures].iter().any(|key| key.is_some())
    {
        (
            "`pdf` holds finished cards, and takes no `front`, `data` or `pictures`",
            "give each kind a [[cards]] of its own",
        )
    } else if cards.pdf.is_none() && cards.layout != Request::default() {
        (
            "`pages`, `backs`, `grid`, `cell`, `gap`, `origin` and `skip` are about a `pdf`, and there is none",
            "name the file, or write `back` for the back of other cards",
        )
    } else if cards.pdf.is_none() && cards.pictures.is_none() && cards.front.is_none() {
        ("these cards have no `front`", "add front = \"front.svg\", or pictures = \"FOLDER\"")
    } else if cards.pictures.is_some() && (cards.front.is_some() || cards.data.is_some()) {
        (
            "`pictures` are finished cards, and take no `front` or `data`",
            "give each kind a [[cards]] of its own",
        )
    } else if cards.sheet.is_some() && cards.data.is_none() {
        ("`sheet` picks from a workbook, and there is no `data`", "name the workbook")
    } else if cards.table != Choices::default() && cards.data.is_none() {
        (
            "`rows`, `hidden-rows` and `count-column` are about a table, and there is no `data`",
            "name the table",
        )
    } else if cards.cut.corner.is_some() && cards.cut.shape != ShapeName::Rectangle {
        ("`corner` rounds a rectangle, and these have another `shape`", "leave one of the two out")
    } else if cards.cut.stand && (cards.cut.corner.is_some() || cards.cut.shape != ShapeName::Rectangle) {
        ("a standee is folded from a plain rectangle, and takes no `shape` or `corner`", "leave that key out")
    } else {
        return None;
    };
    Some(Diagnostic::new(message).hint(hint))
}
