//! `trikit init`.

use std::path::PathBuf;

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
    let path = path.display().to_string();
    let argument = if path.contains(' ') { format!("\"{path}\"") } else { path.clone() };
    console.say(format!("Wrote {path}. Edit it, then run: trikit build --kit {argument}"));
    Ok(Outcome::Success)
}
