//! The cards in a folder of finished pictures.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::face_maker::{has_extension, is_hidden};
use crate::diagnostic::{Diagnostic, Diagnostics, Result};
use crate::frame::Image;
use crate::world::World;

const PICTURES: [&str; 9] = ["png", "jpg", "jpeg", "jpe", "jfif", "webp", "tif", "tiff", "svg"];
/// Pictures that somebody would expect to print.
pub const UNREAD: [&str; 7] = ["gif", "bmp", "heic", "heif", "avif", "jxl", "svgz"];

/// A download may have the wrong ending, or none. Other endings mark backups and a camera's raw files.
pub fn is_picture(world: &dyn World, file: &Path) -> bool {
    let may_be_misnamed = has_extension(file, &UNREAD) || (file.extension().is_none() && !is_hidden(file));
    has_extension(file, &PICTURES) || (may_be_misnamed && Image::is_at(world, file))
}

pub struct Pictured {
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

    /// A Russian keyboard has a letter that looks like x.
    fn take_copies(&mut self) {
        let parted = self
            .name
            .rsplit_once(' ')
            .and_then(|(name, end)| Some((name, end.strip_prefix(['x', 'X', '×', 'х'])?)));
        let counted =
            parted.filter(|(_, digits)| !digits.is_empty() && digits.bytes().all(|it| it.is_ascii_digit()));
        if let Some((name, digits)) = counted.filter(|_| self.copies.is_none()) {
            self.copies = Some(digits.parse().unwrap_or(usize::MAX));
            self.name = name.trim_end().to_owned();
        }
    }
}

/// Sorts 2 before 10, whatever the case of the letters.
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

pub fn cards(
    world: &dyn World,
    folder: &Path,
    files: Vec<PathBuf>,
    diagnostics: &Diagnostics,
) -> Result<Vec<Pictured>> {
    let (pictures, others): (Vec<_>, Vec<_>) = files.into_iter().partition(|file| is_picture(world, file));
    if let Some(unread) = others.iter().find(|file| has_extension(file, &UNREAD)) {
        let warning =
            Diagnostic::new("this kind of picture is not read, so it and any like it are passed over");
        diagnostics
            .warn(warning.in_file(unread).hint("open it in an image editor, and save it as PNG or JPEG"));
    }
    let mut fronts = Vec::new();
    let mut backs = HashMap::new();
    for file in pictures {
        let Naming { name, copies, is_back } =
            Naming::of(&file.file_stem().unwrap_or_default().to_string_lossy());
        let owner = if is_back {
            Some(name.to_lowercase())
        } else {
            name.eq_ignore_ascii_case("back").then(String::new)
        };
        match owner.map(|owner| backs.insert(owner, file.clone())) {
            None => fronts.push(Pictured { name, copies: copies.unwrap_or(1), front: file, back: None }),
            Some(None) => {}
            Some(Some(other)) => {
                let message =
                    format!("this and {:?} are both the same back", other.file_name().unwrap_or_default());
                return Err(Diagnostic::new(message).in_file(file).hint("keep one of them in the folder"));
            }
        }
    }
    fronts.sort_by_cached_key(|card| natural_order(&card.name));
    for card in &mut fronts {
        card.back = backs.get(&card.name.to_lowercase()).or(backs.get("")).cloned();
    }
    for card in &fronts {
        drop(backs.remove(&card.name.to_lowercase()));
    }
    for (_, orphan) in backs.into_iter().filter(|(owner, _)| !owner.is_empty()) {
        let warning = Diagnostic::new("this back has no front, and is not printed");
        diagnostics
            .warn(warning.in_file(orphan).hint("the back of NAME.png or NAME-front.png is NAME-back.png"));
    }
    let empty = Diagnostic::new("this folder has no pictures of cards").in_file(folder);
    if fronts.is_empty() {
        Err(empty.hint("put a PNG, JPEG, WebP, TIFF or SVG file in it for each card, or a kit.toml"))
    } else {
        Ok(fronts)
    }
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
