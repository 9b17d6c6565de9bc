//! Reads the keys that only a threefold kit file has: its tables, its field, and its suits and contours.

use std::ops::Range;

use super::notation::read_line;
use super::{Draft, quoted};
use crate::design::Theme;
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Source};
use crate::frame::Color;
use crate::geometry::Mm;
use crate::own_cards::{KitFile, Located};
use crate::svg::Reader;
use crate::threefold::kit::assets::{Asset, Pictures};
use crate::threefold::kit::tables::{Span, WrittenCard, WrittenDeck, WrittenGroup};
use crate::threefold::kit::{Contour, Field, Silhouette, Suit};
use crate::toml_file::Entry;
use crate::world::World;

pub const KEYS: [&str; 27] = [
    "contours",
    "suits.red.name",
    "suits.red.color",
    "suits.red.cmyk",
    "suits.red.silhouette",
    "suits.yellow.name",
    "suits.yellow.color",
    "suits.yellow.cmyk",
    "suits.yellow.silhouette",
    "suits.green.name",
    "suits.green.color",
    "suits.green.cmyk",
    "suits.green.silhouette",
    "art.back",
    "art.field",
    "art.red",
    "art.yellow",
    "art.green",
    "templates.front",
    "templates.back",
    "templates.art-bleed",
    "templates.art-fit",
    "field.columns",
    "field.rows",
    "field.values-on",
    "field.contrast",
    "decks.groups",
];

const LONGEST_NAME: usize = 40;

/// Reads the `entries` of `file` whose keys are among [`KEYS`], and reports their errors.
pub fn kit_file(
    world: &dyn World,
    file: &KitFile,
    mut entries: Vec<Entry>,
    diagnostics: &Diagnostics,
) -> Draft {
    let source = &file.source;
    let mut draft = Draft::default();
    draft.style.file = file.clone();
    draft.style.ground = file.ground(Theme::GROUND);
    draft.assets.font = file.font.as_ref().map(|(path, fonts)| Asset::new(path, fonts[0].data()));
    let mut pictures = Pictures::new(world, file, diagnostics);
    // A colour's own CMYK values replace those worked out from its RGB, so they are set last.
    entries.sort_by_key(|entry| (entry.key.ends_with("cmyk"), entry.span().start));
    for entry in entries {
        let read = draft
            .read_tables_or_field(source, entry, diagnostics)
            .and(draft.read_style(entry, &mut pictures));
        if let Err(error) = read {
            diagnostics.error_at(source, entry.span(), error);
        }
    }
    if draft.decks.is_empty() && !diagnostics.has_errors() {
        let hint = "add [[decks]] with `groups`, or [[cards]] for a game of your own; `trikit init` writes a file to start from";
        diagnostics.error(Diagnostic::new("this kit has no `decks`").in_file(&source.path).hint(hint));
    }
    draft
}

impl Draft {
    /// Reads a key of `[[decks]]` or `[field]`, and ignores any other.
    pub fn read_tables_or_field(
        &mut self,
        source: &Source,
        entry: Entry,
        diagnostics: &Diagnostics,
    ) -> Result<()> {
        if entry.key.starts_with("field.") {
            self.field_span = entry.span();
        }
        match entry.key {
            "decks.groups" => {
                let groups = entry.items().into_iter().map(|group| read_group(source, group, diagnostics));
                self.decks.push(WrittenDeck { groups: groups.collect(), span: entry.span() });
            }
            "field.columns" => self.field.columns = Some(entry.whole_number(Field::LINES)?),
            "field.rows" => self.field.rows = Some(entry.whole_number(Field::LINES)?),
            "field.values-on" => self.field.values_on = Some(entry.choice("axis")?),
            "field.contrast" => self.field.contrast = Some(contrast(entry)?),
            _ => {}
        }
        Ok(())
    }

    /// Reads any key that is not in `[[decks]]` or `[field]`.
    fn read_style(&mut self, entry: Entry, pictures: &mut Pictures) -> Result<()> {
        let Self { style, assets, .. } = self;
        let parts: Vec<&str> = entry.key.split('.').collect();
        let suit = Suit::ALL.iter().position(|suit| parts.contains(&suit.key())).unwrap_or_default();
        match *parts {
            ["decks" | "field", _] => {}
            ["contours"] => style.contours = contours(entry)?,
            ["suits", _, "name"] => style.suits[suit].name = Some(entry.label(LONGEST_NAME)?),
            ["suits", _, "silhouette"] if Reader::is_svg(entry.text()?.as_ref()) => {
                let (outline, asset) = open(entry, |path| pictures.silhouette(path))?;
                style.suits[suit].silhouette = Silhouette::Drawn;
                style.suits[suit].drawn = Some(outline);
                assets.silhouettes.push(asset);
            }
            ["suits", _, "silhouette"] => style.suits[suit].silhouette = entry.choice("silhouette")?,
            ["suits", _, key] => set_color(&mut style.suits[suit].color, key, entry)?,
            ["art", place] => {
                let longest = Mm(if place == "field" { 600.0 } else { 100.0 });
                let (decor, opened) = open(entry, |path| pictures.decor(path, longest))?;
                let (art, asset) = match place {
                    "back" => (&mut style.back_art, &mut assets.back),
                    "field" => (&mut style.field_art, &mut assets.field),
                    _ => (&mut style.suits[suit].art, &mut assets.suits[suit]),
                };
                *art = Some(decor);
                *asset = Some(opened);
            }
            ["templates", "art-bleed" | "art-fit"] => style.templates.art.set(entry)?,
            ["templates", "front"] => style.templates.front = Some(Located::path(entry)?),
            ["templates", "back"] => style.templates.back = Some(Located::path(entry)?),
            _ => unreachable!("`{}` is listed as a key, but not read", entry.key),
        }
        Ok(())
    }
}

fn read_group(source: &Source, entry: Entry, diagnostics: &Diagnostics) -> WrittenGroup {
    let Ok(text) = entry.text() else {
        diagnostics.error_at(
            source,
            entry.span(),
            entry.needs("each group in quotes, as in \"1Y 2R 3G 4Y 5R 6G\""),
        );
        return WrittenGroup::default();
    };
    // If the string has escapes, its bytes are not those of the file, and errors point at all of it.
    let start = source.text[entry.span()].find(text).map(|at| entry.span().start + at);
    let in_file = |span: Span| start.map_or(entry.span(), |start| start + span.start..start + span.end);
    let line = read_line(text);
    for (span, error) in line.problems {
        diagnostics.error_at(source, in_file(span), error);
    }
    let cards = line.cards.into_iter().map(|card| WrittenCard { span: in_file(card.span), ..card });
    WrittenGroup { cards: cards.collect(), span: in_file(0..text.len()) }
}

/// Opens the file that an entry names. A failure is told at the entry, with the file's name.
fn open<T>(entry: Entry, open: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let path = entry.path()?;
    open(path).map_err(|error| {
        let hint = error.hint.clone().unwrap_or_else(|| "paths are relative to the kit file".to_owned());
        error.while_using(path.as_ref()).hint(hint)
    })
}

/// A default colour keeps its chosen CMYK values until its RGB changes.
fn set_color(color: &mut Color, key: &str, entry: Entry) -> Result<()> {
    if key == "cmyk" {
        color.cmyk = entry.cmyk()?;
    } else if let rgb = entry.rgb()?
        && rgb != color.rgb
    {
        *color = rgb.into();
    }
    Ok(())
}

/// The contours that the entry names, and then the rest, so that any twelve decks differ.
fn contours(entry: Entry) -> Result<Vec<Contour>> {
    let mut contours = Vec::new();
    for item in entry.items() {
        let contour = item.choice("contour")?;
        if contours.contains(&contour) {
            let message = format!("the contour {} is given to two decks", quoted(item.text()?));
            return Err(Diagnostic::new(message).hint("contours tell the decks apart: name each once"));
        }
        contours.push(contour);
    }
    let rest: Vec<Contour> = Contour::ALL.into_iter().filter(|contour| !contours.contains(contour)).collect();
    Ok([contours, rest].concat())
}

fn contrast(entry: Entry) -> Result<Range<usize>> {
    let lines = entry.items().into_iter().map(|line| line.whole_number(1..=*Field::LINES.end()).ok());
    match lines.collect::<Option<Vec<usize>>>().as_deref() {
        Some([]) => Ok(0..0),
        Some([first, last]) if first <= last => Ok(first - 1..*last),
        _ => Err(entry.needs("the zone's first and last line, such as [7, 9], or [] for none")),
    }
}
