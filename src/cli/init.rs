//! `trikit init`.

use std::path::{Path, PathBuf};

use super::{Console, Outcome};
use crate::diagnostic::Result;
use crate::press::files::create_file;
use crate::threefold::kit::starter;

/// Write a kit.toml to edit. It never overwrites one
#[derive(Debug, clap::Args)]
#[command(after_help = "Example:\n  trikit init my-kit\n  trikit build --kit my-kit/kit.toml")]
pub struct Args {
    /// The folder to write it in, made if it is missing [default: the current one]
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    folder: Option<PathBuf>,
}

pub fn run(args: Args, console: &Console) -> Result<Outcome> {
    let folder = args.folder.unwrap_or_default();
    let path = folder.join("kit.toml");
    create_file(&path, starter().as_bytes(), "edit it, or name another folder: trikit init DIR")?;
    console.say(format!("Wrote {}. Edit it, then run: {}", path.display(), build_command(&path)));
    Ok(Outcome::Success)
}

/// What to type to build a kit file.
pub fn build_command(kit: &Path) -> String {
    let path = kit.display().to_string();
    let argument = if path.contains(' ') { format!("\"{path}\"") } else { path };
    format!("trikit build --kit {argument}")
}
