//! `trikit init`.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::{Console, Outcome};
use crate::diagnostic::{Diagnostic, Result};

/// Write a kit.toml to edit. It never overwrites one
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  trikit init my-kit\n  trikit build --kit my-kit/kit.toml")]
pub struct Args {
    /// The folder to write it in, made if it is missing [default: the current one]
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    folder: Option<PathBuf>,
}

pub fn run(args: Args, console: Console) -> Result<Outcome> {
    let folder = args.folder.unwrap_or_default();
    let path = folder.join("kit.toml");
    std::fs::create_dir_all(&folder).map_err(|error| failure(&error).in_file(&folder))?;
    write_new(&path, &crate::kit::starter()).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => Diagnostic::new("this file exists already, and is left as it is")
            .hint("edit it, or name another folder: trikit init DIR")
            .in_file(&path),
        _ => failure(&error).in_file(&path),
    })?;
    let path = path.display().to_string();
    let argument = if path.contains(' ') { format!("\"{path}\"") } else { path.clone() };
    console.say(format!("Wrote {path}. Edit it, then run: trikit build --kit {argument}"));
    Ok(Outcome::Success)
}

fn failure(error: &std::io::Error) -> Diagnostic {
    Diagnostic::new(format!("cannot write here: {error}")).hint("name a folder that you can write to")
}

/// Half a file would stand in the way of the next try, so a failed write leaves none.
fn write_new(path: &Path, text: &str) -> std::io::Result<()> {
    let written = std::fs::File::create_new(path)?.write_all(text.as_bytes());
    written.inspect_err(|_| drop(std::fs::remove_file(path)))
}
