//! Finds and reads the kit file of a user's own game.

use std::path::{Path, PathBuf};

use super::declared::Stack;
use super::{Declared, Named};
use crate::diagnostic::{Diagnostic, Problems, Result, Source};
use crate::frame::{Cmyk, Rgb};
use crate::geometry::{Mm, Size};
use crate::toml_file::{self, Entry, Schema};
use crate::world::World;

const KEYS: [&str; 11] = [
    "format",
    "title",
    "card-size",
    "font",
    "ground.color",
    "ground.cmyk",
    "board.picture",
    "board.size",
    "board.art-bleed",
    "booklet.text",
    "booklet.chapters",
];
const BOARD_SIDES: std::ops::RangeInclusive<Mm> = Mm(50.0)..=Mm(3000.0);

/// What `--kit` turns out to name.
pub enum Asked {
    Own(Box<Game>),
    /// Another source's file, or the name of a built-in set.
    Other(PathBuf),
}

pub struct Game {
    pub(super) kit: Source,
    pub(super) title: String,
    pub(super) declared: Declared,
    pub(super) card_size: Option<Size>,
    pub(super) font: Option<Named>,
    pub(super) ground: (Option<Rgb>, Option<Cmyk>),
    pub(super) board: Board,
    pub(super) texts: Vec<Named>,
}

#[derive(Default)]
pub(super) struct Board {
    pub picture: Option<Named>,
    pub size: Option<Size>,
    pub art_bleed: Mm,
}

/// A folder of pictures, or a kit file with `[[cards]]` and no `[[decks]]`, is a user's own game.
pub fn find(world: &dyn World, name: &Path) -> Result<Asked, Vec<Diagnostic>> {
    let in_folder = name.join("kit.toml");
    let path = match world.list(name) {
        Some(_) if !world.exists(&in_folder) => {
            let mut game = Game::new(world, Source { path: in_folder, text: String::new() });
            let pictures = Some(Named { text: String::new(), span: 0..0 });
            game.declared.stacks.push(Stack { pictures, ..Stack::default() });
            return Ok(Asked::Own(game.into()));
        }
        Some(_) => in_folder,
        None => name.to_owned(),
    };
    let is_kit_file = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"));
    let Some(Ok(source)) = is_kit_file.then(|| world.text(&path).map(toml_file::with_plain_spaces)) else {
        return Ok(Asked::Other(path));
    };
    let Ok(document) = toml_file::parse(&source) else { return Ok(Asked::Other(path)) };
    let has = |name: &str| document.iter().any(|(key, _)| key.get_ref().eq_ignore_ascii_case(name));
    if has("decks") || !has("cards") {
        return Ok(Asked::Other(path));
    }
    let mut game = Game::new(world, source.clone());
    let mut problems = Problems::new(&source);
    let mut entries = Schema { keys: &[&KEYS[..], &Declared::KEYS].concat(), lists: &["cards"] }
        .entries(&document, &mut problems);
    game.declared = Declared::read(&document, &mut entries, &mut problems);
    for entry in entries.iter().copied() {
        if let Err(problem) = game.set(entry) {
            problems.add(entry.span(), problem);
        }
    }
    let of_board = entries.iter().find(|entry| entry.key.starts_with("board."));
    if let Some(entry) = of_board.filter(|_| game.board.picture.is_none() && problems.is_empty()) {
        problems.add(
            entry.span(),
            Diagnostic::new("this board has no `picture`").hint("add picture = \"board.svg\""),
        );
    }
    problems.finish().map(|()| Asked::Own(game.into()))
}

impl Game {
    /// It is named after its folder.
    fn new(world: &dyn World, kit: Source) -> Self {
        let path = world.absolute(&kit.path);
        let folder = path.parent().and_then(Path::file_name).unwrap_or_default().to_string_lossy();
        let title = folder.replace(|it: char| it.is_control() || matches!(it, '\u{FFFE}' | '\u{FFFF}'), " ");
        let (declared, card_size, font, ground, board, texts) = Default::default();
        Self { kit, title, declared, card_size, font, ground, board, texts }
    }

    fn set(&mut self, entry: Entry) -> Result<()> {
        match entry.key {
            "title" => self.title = entry.label(120)?,
            "card-size" => self.card_size = Some(entry.size()?),
            "font" => self.font = Some(Named::of(entry)?),
            "ground.color" => self.ground.0 = Some(entry.rgb()?),
            "ground.cmyk" => self.ground.1 = Some(entry.cmyk()?),
            "board.picture" => self.board.picture = Some(Named::of(entry)?),
            "board.size" => self.board.size = Some(Board::possible(entry.size()?)?),
            "board.art-bleed" => self.board.art_bleed = Declared::art_bleed(entry)?,
            "booklet.text" => self.texts.insert(0, Named::of(entry)?),
            "booklet.chapters" => {
                self.texts.extend(entry.items().into_iter().map(Named::of).collect::<Result<Vec<_>>>()?)
            }
            _ => {}
        }
        Ok(())
    }
}

impl Board {
    pub fn possible(size: Size) -> Result<Size> {
        let least = BOARD_SIDES.start();
        let most = BOARD_SIDES.end();
        let refusal = || {
            Diagnostic::new(format!("a board of {size} mm is out of range"))
                .hint(format!("each side is {least} to {most} mm"))
        };
        Some(size)
            .filter(|size| BOARD_SIDES.contains(&size.shorter()) && BOARD_SIDES.contains(&size.longer()))
            .ok_or_else(refusal)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_reference_lists_every_key() {
        let reference = include_str!("../../docs/templates.md");
        for key in KEYS.into_iter().chain(Declared::KEYS) {
            assert!(reference.contains(&format!("`{key}`")), "{key}");
        }
    }
}
