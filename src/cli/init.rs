//! Runs `trikit init`, which writes the files of a starter kit for the user to edit.

use std::path::{Path, PathBuf};

use super::{Console, Outcome, shell};
use crate::diagnostic::Result;
use crate::press::files::create_file;
use crate::threefold::kit::starter;

/// A file's name and text.
type File<'a> = (&'a str, &'a str);

const DECK: [File; 4] = [
    ("kit.toml", include_str!("../../templates/starters/cards/kit.toml")),
    ("cards.csv", include_str!("../../templates/starters/cards/cards.csv")),
    ("front.svg", include_str!("../../templates/starters/cards/front.svg")),
    ("back.svg", include_str!("../../templates/starters/cards/back.svg")),
];

const TEMPLATES: [File; 2] = [
    ("front.svg", include_str!("../../templates/starters/threefold/front.svg")),
    ("back.svg", include_str!("../../templates/starters/threefold/back.svg")),
];

/// Write a kit to edit. It never overwrites a file
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  trikit init my-kit
  trikit init my-look --templates
  trikit init my-game --cards
  trikit build --kit my-game/kit.toml")]
pub struct Args {
    /// The folder to write it in, made if it is missing [default: the current one]
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    folder: Option<PathBuf>,

    /// A small deck of your own: kit.toml, cards.csv, front.svg and back.svg
    #[arg(long, conflicts_with = "templates")]
    cards: bool,

    /// The threefold cards, with a front.svg and a back.svg to redraw
    #[arg(long)]
    templates: bool,
}

pub fn run(args: Args, console: &Console) -> Result<Outcome> {
    let folder = args.folder.unwrap_or_default();
    let kit = if args.templates { with_templates(starter()) } else { starter() };
    let mut files = if args.cards { DECK.to_vec() } else { vec![("kit.toml", &*kit)] };
    if args.templates {
        files.extend(TEMPLATES);
    }
    // A file that exists already goes first, so that the command fails before it has written anything.
    files.sort_by_key(|(name, _)| folder.join(name).symlink_metadata().is_err());
    for (name, text) in &files {
        create_file(&folder.join(name), text.as_bytes(), "edit it, or name another folder: trikit init DIR")?;
    }
    let paths: Vec<_> = files.iter().map(|(name, _)| folder.join(name).display().to_string()).collect();
    let them = if paths.len() == 1 { "it" } else { "them" };
    let command = build_command(&folder.join("kit.toml"));
    console.say(format!("Wrote {}. Edit {them}, then run: {command}", paths.join(", ")));
    Ok(Outcome::Success)
}

/// Uncomments the settings that name the templates.
fn with_templates(mut kit: String) -> String {
    for side in ["front", "back"] {
        let setting = format!("{side} = \"{side}.svg\"");
        kit = kit.replace(&format!("#{setting}"), &setting);
    }
    kit
}

/// What to type to build a kit file.
pub fn build_command(kit: &Path) -> String {
    format!("trikit build --kit {}", shell::argument(kit))
}
