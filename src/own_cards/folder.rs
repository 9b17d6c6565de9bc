//! Lists the cards in a folder of finished pictures. A file's name gives the card's name, its number of
//! copies and its side, as in `Ace x3.png` and `Ace-back.png`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::face_maker::{has_extension, is_hidden};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::frame::Image;
use crate::world::World;

const PICTURE_EXTENSIONS: [&str; 9] = ["png", "jpg", "jpeg", "jpe", "jfif", "webp", "tif", "tiff", "svg"];
/// Kinds of picture that trikit cannot read. A user would expect them to print, so they get a warning.
pub const UNSUPPORTED_EXTENSIONS: [&str; 7] = ["gif", "bmp", "heic", "heif", "avif", "jxl", "svgz"];
/// The key of `back.png` among the backs. Every card without a back of its own gets that one.
const COMMON_BACK: &str = "";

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
#[derive(Debug, PartialEq)]
struct Naming {
    name: String,
    copies: Option<usize>,
    is_back: bool,
}

impl Naming {
    fn of(stem: &str) -> Self {
        let mut naming = Self { name: stem.nfc().collect(), copies: None, is_back: false };
        naming.take_copies();
        for side in ["-front", "-back"] {
            let at = naming.name.len().saturating_sub(side.len());
            if naming.name.get(at..).is_some_and(|end| end.eq_ignore_ascii_case(side)) {
                naming.name.truncate(at);
                naming.is_back = side == "-back";
                break;
            }
        }
        naming.take_copies();
        naming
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
    let (pictures, others): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| is_picture(world, file));
    if let Some(unread) = others.iter().find(|file| has_extension(file, &UNSUPPORTED_EXTENSIONS)) {
        let warning =
            Diagnostic::new("this kind of picture is not read, so it and any like it are passed over");
        diagnostics
            .warn(warning.in_file(unread).hint("open it in an image editor, and save it as PNG or JPEG"));
    }
    let (mut fronts, mut backs) = split_by_side(pictures)?;
    fronts.sort_by_cached_key(|card| natural_order(&card.name));
    for card in &mut fronts {
        card.back = backs.get(&card.name.to_lowercase()).or(backs.get(COMMON_BACK)).cloned();
    }
    backs.remove(COMMON_BACK);
    for card in &fronts {
        backs.remove(&card.name.to_lowercase());
    }
    for orphan in backs.into_values() {
        let warning = Diagnostic::new("this back has no front, and is not printed");
        diagnostics
            .warn(warning.in_file(orphan).hint("the back of NAME.png or NAME-front.png is NAME-back.png"));
    }
    if fronts.is_empty() {
        let empty = Diagnostic::new("this folder has no pictures of cards").in_file(folder);
        return Err(empty.hint("put a PNG, JPEG, WebP, TIFF or SVG file in it for each card, or a kit.toml"));
    }
    Ok(fronts)
}

/// Returns a card for each front, and the backs by the name of their card in lower case.
fn split_by_side(pictures: Vec<PathBuf>) -> Result<(Vec<PictureCard>, BTreeMap<String, PathBuf>)> {
    let mut fronts = Vec::new();
    let mut backs = BTreeMap::new();
    for file in pictures {
        let Naming { name, copies, is_back } =
            Naming::of(&file.file_stem().unwrap_or_default().to_string_lossy());
        if !is_back && !name.eq_ignore_ascii_case("back") {
            fronts.push(PictureCard { name, copies: copies.unwrap_or(1), front: file, back: None });
            continue;
        }
        let card = if is_back { name.to_lowercase() } else { COMMON_BACK.to_owned() };
        if let Some(other) = backs.insert(card, file.clone()) {
            let message =
                format!("this and {:?} are both the same back", other.file_name().unwrap_or_default());
            return Err(Diagnostic::new(message).in_file(file).hint("keep one of them in the folder"));
        }
    }
    Ok((fronts, backs))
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
            assert_eq!(Naming::of(stem), Naming { name: name.into(), copies, is_back });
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
