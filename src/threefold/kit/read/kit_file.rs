//! A kit file: the tables, and how the kit looks.

use std::ops::Range;

use super::keys::{GROUPS, LISTS, keys};
use super::notation::read_line;
use super::{Draft, Problems, quoted};
use crate::diagnostic::{Diagnostic, Result};
use crate::frame::Color;
use crate::geometry::Mm;
use crate::own_cards::{Declared, Named};
use crate::svg::Reader;
use crate::threefold::kit::assets::Folder;
use crate::threefold::kit::tables::{Span, WrittenCard, WrittenDeck, WrittenGroup};
use crate::threefold::kit::{Contour, Field, Silhouette, Suit};
use crate::toml_file::{self, Entry, Schema};
use crate::world::World;

const LONGEST_TITLE: usize = 120;
const LONGEST_NAME: usize = 40;
const MOST_CHAPTERS: usize = 50;

pub fn is_one(text: &str) -> bool {
    text.lines().any(|line| line.trim() == "[[decks]]")
}

pub fn read(world: &dyn World, problems: &mut Problems) -> Draft {
    let source = problems.source;
    let mut draft = Draft::default();
    let Ok(document) = toml_file::parse(source).map_err(|error| problems.add_for_file(error)) else {
        return draft;
    };
    let mut entries = Schema { keys: &keys(), lists: &LISTS }.entries(&document, problems);
    let declared = Declared::read(&document, &mut entries, problems);
    // A colour's own CMYK values replace those worked out from its RGB, so they are set last.
    entries.sort_by_key(|entry| (entry.key.ends_with("cmyk"), entry.span().start));
    let mut folder = Folder::of(world, source, &declared.fonts);
    for entry in entries {
        if entry.key == GROUPS {
            let groups = entry.items().into_iter().map(|group| read_group(group, problems)).collect();
            draft.decks.push(WrittenDeck { groups, span: entry.span() });
        } else if let Err(problem) = set(&mut draft, entry, &mut folder) {
            problems.add(entry.span(), problem);
        }
    }
    draft.warnings = folder.warnings();
    drop(folder);
    draft.style.declared = declared;
    draft.style.kit_file = Some(source.clone());
    if draft.decks.is_empty() && problems.is_empty() {
        let hint = "add [[decks]] with `groups`, or [[cards]] for a game of your own; `trikit init` writes a file to start from";
        problems.add_for_file(Diagnostic::new("this kit has no `decks`").hint(hint));
    }
    draft
}

fn read_group(entry: Entry, problems: &mut Problems) -> WrittenGroup {
    let Ok(text) = entry.text() else {
        problems.add(entry.span(), entry.needs("each group in quotes, as in \"1Y 2R 3G 4Y 5R 6G\""));
        return WrittenGroup::default();
    };
    // With escapes in the string, its bytes are not those of the file.
    let start = problems.source.text[entry.span()].find(text).map(|at| entry.span().start + at);
    let in_file = |span: Span| start.map_or(entry.span(), |start| start + span.start..start + span.end);
    let line = read_line(text);
    for (span, problem) in line.problems {
        problems.add(in_file(span), problem);
    }
    let cards = line.cards.into_iter().map(|card| WrittenCard { span: in_file(card.span), ..card });
    WrittenGroup { cards: cards.collect(), span: in_file(0..text.len()) }
}

fn set(draft: &mut Draft, entry: Entry, folder: &mut Folder) -> Result<()> {
    let Draft { style, assets, field, field_span, .. } = draft;
    let parts: Vec<&str> = entry.key.split('.').collect();
    let suit = Suit::ALL.iter().position(|suit| parts.contains(&suit.key())).unwrap_or_default();
    if parts[0] == "field" {
        *field_span = entry.span();
    }
    match *parts {
        ["format"] => {}
        ["title"] => style.title = Some(entry.label(LONGEST_TITLE)?),
        ["card-size"] => style.card_size = Some(entry.size()?),
        ["font"] => (style.font, assets.font) = Some(open(entry, |path| folder.font(path))?).unzip(),
        ["contours"] => style.contours = contours(entry)?,
        ["ground", key] => set_color(&mut style.ground, key, entry)?,
        ["suits", _, "name"] => style.suits[suit].name = Some(entry.label(LONGEST_NAME)?),
        ["suits", _, "silhouette"] if Reader::is_svg(entry.text()?.as_ref()) => {
            let (outline, asset) = open(entry, |path| folder.silhouette(path))?;
            style.suits[suit].silhouette = Silhouette::Drawn;
            style.suits[suit].drawn = Some(outline);
            assets.silhouettes.push(asset);
        }
        ["suits", _, "silhouette"] => style.suits[suit].silhouette = entry.choice("silhouette")?,
        ["suits", _, key] => set_color(&mut style.suits[suit].color, key, entry)?,
        ["art", place] => {
            let (image, asset) = match place {
                "back" => (&mut style.back_art, &mut assets.back),
                "field" => (&mut style.field_art, &mut assets.field),
                _ => (&mut style.suits[suit].art, &mut assets.suits[suit]),
            };
            let longest = Mm(if place == "field" { 600.0 } else { 100.0 });
            (*image, *asset) = Some(open(entry, |path| folder.decor(path, longest))?).unzip();
        }
        ["templates", "art-bleed"] => style.templates.art_bleed = Declared::art_bleed(entry)?,
        ["templates", side] => style.templates.sides[usize::from(side == "back")] = Some(Named::of(entry)?),
        ["field", "columns"] => field.columns = Some(entry.whole_number(Field::LINES)?),
        ["field", "rows"] => field.rows = Some(entry.whole_number(Field::LINES)?),
        ["field", "values-on"] => field.values_on = Some(entry.choice("axis")?),
        ["field", "contrast"] => field.contrast = Some(contrast(entry)?),
        ["booklet", "text"] => style.booklet = Some(open(entry, |path| folder.markdown(path))?),
        ["booklet", "chapters"] if entry.items().len() > MOST_CHAPTERS => {
            return Err(entry.needs(&format!("at most {MOST_CHAPTERS} files")));
        }
        ["booklet", "chapters"] => {
            let chapters = entry.items().into_iter().map(|item| open(item, |path| folder.markdown(path)));
            style.chapters = chapters.collect::<Result<_>>()?;
        }
        _ => unreachable!("`{}` is listed as a key, but not read", entry.key),
    }
    Ok(())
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

/// Those named, then the rest, so that any twelve decks differ.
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
