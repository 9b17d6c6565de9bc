//! Checks the names that a kit gives its pieces, and makes titles of them. A name is the stem of the piece's files.

use std::collections::BTreeSet;

use unicode_normalization::char::is_combining_mark;

use super::set::slug;
use super::{KitFile, Located};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, quoted};
use crate::text::Wording;
use crate::toml_file::Entry;

/// The piece of the cards that name none.
pub const CARDS: &str = "cards";
/// The piece of the first board that names none. Later ones add a number.
const FIELD: &str = "field";

const LONGEST_NAME: usize = 40;

/// What `trikit build` takes as a name, or writes, whatever the kit.
const RESERVED: [&str; 14] = [
    "all",
    "booklet",
    "box",
    "cricut",
    "cut",
    "game-box",
    "guide",
    "kit",
    "manifest",
    "png",
    "proof",
    "reprint",
    "svg",
    "tabletop-simulator",
];

/// What a build adds to a piece's name for its further files.
const ENDINGS: [&str; 6] = ["-back", "-backs", "-fronts", "-one-sided", "-print", "-sheets"];
/// A piece with this ending is taken for a reprint, whatever stands before it.
const REPRINT: &str = "-reprint";

/// Reads the key `piece`. Refuses a name that some system cannot give to a file, or that no kit may use.
pub fn read(entry: Entry) -> Result<Located> {
    let name = entry.label(LONGEST_NAME)?;
    let is_plain = |sign: char| sign.is_alphanumeric() || is_combining_mark(sign) || "-_".contains(sign);
    let (fault, cure) = if !name.starts_with(char::is_alphanumeric) || !name.chars().all(is_plain) {
        ("is no safe file name", "use only letters, digits and hyphens")
    } else if name != name.to_lowercase() {
        ("has a capital, which some disks do not tell from a small letter", "use small letters")
    } else if is_windows_device(&name) {
        ("is no safe file name, since Windows keeps it for a device", "choose another")
    } else if is_reserved(&name) {
        ("is taken by trikit's own files", "choose another")
    } else {
        return Ok(Located { text: name, span: entry.span() });
    };
    let error = Diagnostic::new(format!("the piece name {} {fault}", quoted(&name)));
    Err(error.hint(format!("{cure}, such as piece = \"{}\"", usable_name(&name))))
}

fn is_windows_device(name: &str) -> bool {
    let is_port = |port| name.strip_prefix(port).is_some_and(|rest| rest.parse().is_ok_and(char::is_numeric));
    ["con", "prn", "aux", "nul"].contains(&name) || ["com", "lpt"].into_iter().any(is_port)
}

fn is_reserved(name: &str) -> bool {
    RESERVED.contains(&name) || name.ends_with(REPRINT)
}

/// A name like `name` that any kit may use.
fn usable_name(name: &str) -> String {
    match slug(name) {
        plain if plain.is_empty() => "tokens".to_owned(),
        plain if is_windows_device(&plain) || is_reserved(&plain) => format!("{plain}-1"),
        plain => plain,
    }
}

/// The piece of each board, in the kit's order.
pub fn of_boards(kit: &KitFile) -> Vec<String> {
    let mut unnamed = 0;
    let mut next_default = || {
        unnamed += 1;
        if unnamed == 1 { FIELD.to_owned() } else { format!("{FIELD}-{unnamed}") }
    };
    let names = kit.boards.iter().map(|board| board.piece.as_ref());
    names.map(|name| name.map_or_else(&mut next_default, |name| name.text.clone())).collect()
}

/// Reports each name whose files would be another piece's too. Several `[[cards]]` may share a piece.
pub fn report_clashes(kit: &KitFile, diagnostics: &Diagnostics) {
    let boards = of_boards(kit);
    let mut owners: Vec<(&str, Option<&Located>, Owner)> = Vec::new();
    for section in &kit.cards {
        owners.push((section.piece_name(), section.piece.as_ref(), Owner::Cards));
    }
    for (section, name) in kit.boards.iter().zip(&boards) {
        owners.push((name, section.piece.as_ref(), Owner::Board));
    }
    let names: BTreeSet<&str> = owners.iter().map(|(name, ..)| *name).chain(RESERVED).collect();
    // A default name has no place to blame, so it keeps its claim.
    owners.sort_by_key(|(_, written, _)| written.map(|name| name.span.start));
    for (index, (name, written, owner)) in owners.iter().enumerate() {
        let Some(written) = written else { continue };
        let may_share = |other: &str, rival: Owner| other == *name && [*owner, rival] == [Owner::Cards; 2];
        // Windows compares names in capitals, where `σ` and `ς` are one letter.
        let is_alike = |other: &str| other.to_uppercase() == name.to_uppercase();
        let rival =
            owners[..index].iter().find(|(other, _, rival)| is_alike(other) && !may_share(other, *rival));
        let taker = match (rival, stems(name).find(|stem| names.contains(stem))) {
            (Some((.., Owner::Board)), _) => "a board".to_owned(),
            (Some((.., Owner::Cards)), _) => "cards".to_owned(),
            (None, Some(stem)) => format!("a file of `{stem}`"),
            (None, None) => continue,
        };
        let free = (2..).map(|number| format!("{name}-{number}")).find(|it| !names.contains(it.as_str()));
        let error = Diagnostic::new(format!("the piece name `{name}` is taken by {taker}"))
            .hint(format!("choose another, such as piece = \"{}\"", free.unwrap_or_default()));
        diagnostics.error_at(&kit.source, written.span.clone(), error);
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Owner {
    Cards,
    Board,
}

/// The pieces that could have a file called `name`, such as `cards` for `cards-reprint-backs`.
fn stems(name: &str) -> impl Iterator<Item = &str> {
    fn without_ending<'a>(name: &&'a str) -> Option<&'a str> {
        ENDINGS.into_iter().chain([REPRINT]).find_map(|ending| name.strip_suffix(ending))
    }
    std::iter::successors(without_ending(&name), without_ending)
}

/// What the guide and the sheets call a piece: `player-boards` is "Player boards". A default name is translated.
pub fn title(words: &Wording, name: &str) -> String {
    let field = words.text("common.piece.field");
    let field_number = name.strip_prefix(FIELD).and_then(|rest| rest.strip_prefix('-')?.parse::<u8>().ok());
    if name == CARDS {
        words.text("common.piece.cards").to_owned()
    } else if name == FIELD {
        field.to_owned()
    } else if let Some(number) = field_number {
        format!("{field} {number}")
    } else {
        let spaced = name.replace(['-', '_'], " ");
        let mut letters = spaced.trim().chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
    }
}
