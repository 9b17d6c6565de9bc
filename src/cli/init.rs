//! Runs `trikit init`, which writes the files of a starter kit for the user to edit.

use std::path::{Path, PathBuf};

use super::{Console, Outcome};
use crate::diagnostic::Result;
use crate::kit::describe_pdf;
use crate::press::files::create_file;
use crate::shell;
use crate::threefold::kit::starter;
use crate::world::{Disk, World};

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
  trikit init my-copy --from game.pdf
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

    /// A copy of a print-and-play PDF, and a kit.toml that holds what was found in it
    #[arg(long, value_name = "FILE.pdf", conflicts_with_all = ["cards", "templates"])]
    from: Option<PathBuf>,
}

pub fn run(args: Args, console: &Console) -> Result<Outcome> {
    let folder = args.folder.unwrap_or_default();
    let own = |files: &[File]| {
        Vec::from_iter(files.iter().map(|(name, text)| (folder.join(name), text.as_bytes().to_vec())))
    };
    let (mut files, next_step) = if let Some(pdf) = &args.from {
        let disk = Disk::default();
        let (kit, is_settled) = describe_pdf(&disk, pdf)?;
        let mut files = own(&[("kit.toml", &kit)]);
        let copy = folder.join(pdf.file_name().unwrap_or_default());
        if disk.real(&copy) != disk.real(pdf) {
            files.push((copy, disk.bytes(pdf, u64::MAX)?.to_vec()));
        }
        (
            files,
            if is_settled {
                "Look kit.toml over"
            } else {
                "In kit.toml, remove the # before the lines that you need, and correct their values"
            },
        )
    } else if args.cards {
        (own(&DECK), "Edit them")
    } else if args.templates {
        ([own(&[("kit.toml", &with_templates(starter()))]), own(&TEMPLATES)].concat(), "Edit them")
    } else {
        (own(&[("kit.toml", &starter())]), "Edit it")
    };
    // A file that exists already goes first, so that the command fails before it has written anything.
    files.sort_by_key(|(path, _)| path.symlink_metadata().is_err());
    for (path, bytes) in &files {
        create_file(path, bytes, "edit it, or name another folder: trikit init DIR")?;
    }
    let paths: Vec<_> = files.iter().map(|(path, _)| path.display().to_string()).collect();
    let command = build_command(&folder.join("kit.toml"));
    console.say(format!("Wrote {}. {next_step}, then run: {command}", paths.join(", ")));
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
