//! Lists the cards in a folder of finished pictures. A file's name gives the card's name, its number of
//! copies and its side, as in `Ace x3.png` and `Ace-back.png`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::face_maker::{has_extension, is_hidden};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::frame::Image;
use crate::press::job::CardFace;
use crate::world::{World, comparable};

const PICTURE_EXTENSIONS: [&str; 9] = ["png", "jpg", "jpeg", "jpe", "jfif", "webp", "tif", "tiff", "svg"];
/// Kinds of picture that trikit cannot read. A user would expect them to print, so they are refused.
pub const UNSUPPORTED_EXTENSIONS: [&str; 7] = ["gif", "bmp", "heic", "heif", "avif", "jxl", "svgz"];
/// The key of `back.png` among the backs. Every card without a back of its own gets that one.
const COMMON_BACK: &str = "";
/// What may stand before `front` or `back` in place of a hyphen, if the card's other side is there.
const LOOSE_SEPARATORS: [char; 3] = ['_', '.', ' '];

/// Whether `file` is a picture that trikit can read.
///
/// A download may have another picture's extension or none, so such a file is judged by its contents. Files
/// with any other extension are not, since they may be backups or a camera's raw files.
pub fn is_picture(world: &dyn World, file: &Path) -> bool {
    let may_be_misnamed =
        has_extension(file, &UNSUPPORTED_EXTENSIONS) || (file.extension().is_none() && !is_hidden(file));
    has_extension(file, &PICTURE_EXTENSIONS) || (may_be_misnamed && Image::is_at(world, file))
}

pub struct PictureCard {
    pub name: String,
    pub copies: usize,
    pub front: PathBuf,
    pub back: Option<PathBuf>,
}

/// What a file's name says.
#[derive(Debug, Clone, PartialEq)]
struct Naming {
    name: String,
    copies: Option<usize>,
    side: Option<CardFace>,
}

impl Naming {
    /// A side counts only after one of the `separators`.
    fn of(stem: &str, separators: &[char]) -> Self {
        let mut naming = Self { name: stem.nfc().collect(), copies: None, side: None };
        naming.take_copies();
        if let Some((name, ending)) = naming.name.rsplit_once(separators) {
            naming.side = match &*ending.trim_start().to_lowercase() {
                "front" => Some(CardFace::Front),
                "back" => Some(CardFace::Back),
                _ => None,
            };
            if naming.side.is_some() {
                naming.name = name.trim_end().to_owned();
            }
        }
        naming.take_copies();
        naming
    }

    fn is_back(&self) -> bool {
        self.side == Some(CardFace::Back)
    }

    /// Takes an ending such as ` x3` off the name, unless the number of copies is known already.
    fn take_copies(&mut self) {
        // The last of these is the Russian letter that looks like x.
        const TIMES: [char; 4] = ['x', 'X', '×', 'х'];
        if self.copies.is_none()
            && let Some((name, ending)) = self.name.rsplit_once(' ')
            && let Some(digits) = ending.strip_prefix(TIMES)
            && !digits.is_empty()
            && digits.bytes().all(|byte| byte.is_ascii_digit())
        {
            self.copies = Some(digits.parse().unwrap_or(usize::MAX));
            self.name = name.trim_end().to_owned();
        }
    }
}

/// Reads the names of all the pictures together, since `strike back` is a back only beside a `strike`.
fn namings(pictures: &[PathBuf]) -> Vec<Naming> {
    let read = |file: &PathBuf| {
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let sure = Naming::of(&stem, &['-']);
        let loose = if sure.side.is_some() { sure.clone() } else { Naming::of(&stem, &LOOSE_SEPARATORS) };
        (sure, loose)
    };
    let readings = Vec::from_iter(pictures.iter().map(read));
    let side = |naming: &Naming| (comparable(&naming.name), naming.is_back());
    let sides: BTreeSet<_> = readings.iter().flat_map(|(sure, loose)| [side(sure), side(loose)]).collect();
    let choose = |(sure, loose): (Naming, Naming)| {
        let (card, is_back) = side(&loose);
        if sides.contains(&(card, !is_back)) { loose } else { sure }
    };
    readings.into_iter().map(choose).collect()
}

/// A key that sorts 2 before 10, and ignores the case of letters.
fn natural_order(name: &str) -> Vec<(usize, String)> {
    let letters: Vec<char> = name.to_lowercase().chars().collect();
    let key = |run: &[char]| match String::from_iter(run) {
        digits if run[0].is_ascii_digit() => {
            (digits.trim_start_matches('0').len(), digits.trim_start_matches('0').to_owned())
        }
        words => (usize::MAX, words),
    };
    letters.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(key).collect()
}

/// Lists the cards among the `files` of `folder`, sorted by name and each with its back.
pub fn cards(
    world: &dyn World,
    folder: &Path,
    files: Vec<PathBuf>,
    diagnostics: &Diagnostics,
) -> Result<Vec<PictureCard>> {
    let (mut pictures, others): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|file| is_picture(world, file));
    // Beside other pictures, a PDF is more likely to be the rules.
    if pictures.is_empty() {
        pictures.extend(others.iter().filter(|file| has_extension(file, &["pdf"])).cloned());
    }
    let stem = |file: &PathBuf| comparable(&file.file_stem().unwrap_or_default().to_string_lossy());
    let stems: BTreeSet<String> = pictures.iter().map(stem).collect();
    // A file that lies beside its converted copy is not missed.
    let is_missed =
        |file: &&PathBuf| has_extension(file, &UNSUPPORTED_EXTENSIONS) && !stems.contains(&stem(file));
    for unread in others.iter().filter(is_missed) {
        let error = Diagnostic::new("this kind of picture is not read, so its card would be missing");
        let hint = "open it in an image editor and save it as PNG or JPEG, or move it out of the folder";
        diagnostics.error(error.in_file(unread).hint(hint));
    }
    let (mut fronts, mut backs) = split_by_side(pictures, diagnostics);
    fronts.sort_by_cached_key(|card| natural_order(&card.name));
    for card in &mut fronts {
        card.back = backs.get(&comparable(&card.name)).or(backs.get(COMMON_BACK)).cloned();
    }
    backs.remove(COMMON_BACK);
    for card in &fronts {
        backs.remove(&comparable(&card.name));
    }
    for orphan in backs.into_values() {
        let hint = "the back of NAME.png is NAME-back.png, and the back of every card is back.png: \
                    rename it, or move it out of the folder";
        diagnostics.warn(Diagnostic::new("this back has no front").in_file(orphan).hint(hint).misprint());
    }
    if fronts.is_empty() {
        let empty = Diagnostic::new("this folder has no pictures of cards").in_file(folder);
        return Err(empty.hint("put a PNG, JPEG, WebP, TIFF or SVG file in it for each card, or a kit.toml"));
    }
    Ok(fronts)
}

/// Returns a card for each front, and the backs by the [`comparable`] name of their card.
fn split_by_side(
    pictures: Vec<PathBuf>,
    diagnostics: &Diagnostics,
) -> (Vec<PictureCard>, BTreeMap<String, PathBuf>) {
    let mut fronts = Vec::new();
    let mut backs = BTreeMap::new();
    for (Naming { name, copies, side }, file) in namings(&pictures).into_iter().zip(pictures) {
        let card = match side {
            Some(CardFace::Back) => comparable(&name),
            None if name.eq_ignore_ascii_case("back") => COMMON_BACK.to_owned(),
            _ => {
                fronts.push(PictureCard { name, copies: copies.unwrap_or(1), front: file, back: None });
                continue;
            }
        };
        if let Some(other) = backs.insert(card, file.clone()) {
            let message =
                format!("this and {:?} are both the same back", other.file_name().unwrap_or_default());
            diagnostics.error(Diagnostic::new(message).in_file(file).hint("keep one of them in the folder"));
        }
    }
    (fronts, backs)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_gives_copies_and_side_in_either_order() {
        for (stem, name, copies, is_back) in [
            ("Ace x3", "Ace", Some(3), false),
            ("Ace-FRONT X12", "Ace", Some(12), false),
            ("Ace x3-back", "Ace", Some(3), true),
            ("feedback", "feedback", None, false),
            ("box3", "box3", None, false),
            ("Туз х2", "Туз", Some(2), false),
        ] {
            let naming = Naming::of(stem, &['-']);
            assert_eq!((&*naming.name, naming.copies, naming.is_back()), (name, copies, is_back));
        }
    }

    #[test]
    fn another_separator_marks_a_side_only_beside_the_other_side() {
        for (files, wanted) in [
            (&["oar_front.png", "oar_back.png"][..], &[("oar", Some("oar_back.png"))][..]),
            (&["Oar x2.png", "oar.BACK.jpg"], &[("Oar", Some("oar.BACK.jpg"))]),
            (&["sea-dog front.png", "sea-dog - back.png"], &[("sea-dog", Some("sea-dog - back.png"))]),
            (&["strike back.png", "cold front.png"], &[("cold front", None), ("strike back", None)]),
            (&["strike back.png", "strike back_back.png"], &[("strike back", Some("strike back_back.png"))]),
            (&["cold front.png", "cold front-back.png"], &[("cold front", Some("cold front-back.png"))]),
            (&["Caf\u{E9}.png", "cafe\u{301} back.png"], &[("Caf\u{E9}", Some("cafe\u{301} back.png"))]),
        ] {
            let diagnostics = Diagnostics::default();
            let world = crate::world::Memory::default();
            let files = files.iter().map(PathBuf::from).collect();
            let found = cards(&world, "".as_ref(), files, &diagnostics).unwrap();
            let found = found.iter().map(|card| (&*card.name, card.back.as_deref().and_then(Path::to_str)));
            assert_eq!(Vec::from_iter(found), wanted);
            assert_eq!(diagnostics.warnings(), []);
        }
    }

    #[test]
    fn cards_are_sorted_as_a_person_would_and_find_their_backs() {
        let files =
            ["10.png", "2-front.jpg", "2-back.svg", "Back.png", "b 1.png", "A.webp", "notes.txt", "._2.png"];
        let diagnostics = Diagnostics::default();
        let world = crate::world::Memory::default();
        let found = cards(&world, "".as_ref(), files.map(PathBuf::from).into(), &diagnostics).unwrap();
        assert_eq!(diagnostics.warnings(), []);
        let pairs: Vec<_> =
            found.iter().map(|card| (&*card.name, card.back.as_ref().unwrap().to_str().unwrap())).collect();
        assert_eq!(pairs, [("2", "2-back.svg"), ("10", "Back.png"), ("A", "Back.png"), ("b 1", "Back.png")]);
    }
}
