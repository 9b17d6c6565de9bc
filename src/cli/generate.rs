//! Runs `trikit generate`, which searches for group tables and writes them as a kit file.

use std::path::{Path, PathBuf};

use super::init::build_command;
use super::{Console, Outcome};
use crate::diagnostic::{Diagnostic, Result};
use crate::press::files::create_file;
use crate::threefold::kit::generate;

/// Find complementary tables of any size, and write them as a kit file
#[derive(Debug, clap::Args)]
#[command(
    allow_negative_numbers = true,
    after_help = "Example:\n  trikit generate --decks 8 --values 6 -o eight.toml\n  trikit build --kit eight.toml"
)]
pub struct Args {
    /// How many decks, from 1 to 60
    #[arg(long, value_name = "N")]
    decks: usize,
    /// How many values: 3, 6, 9 and so on up to 30
    #[arg(long, value_name = "N")]
    values: usize,
    /// The same seed gives the same file
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The file to write, which must be new [default: standard output]
    #[arg(short, long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    out: Option<PathBuf>,
}

pub fn run(args: Args, console: &Console) -> Result<Outcome> {
    let tables = generate(args.decks, args.values, args.seed)?;
    if let Some(warning) = &tables.warning {
        console.warn(warning);
    }
    match args.out.filter(|path| path != Path::new("-")) {
        None => console.result(tables.kit_file().trim_end()),
        Some(path) => {
            create_file(&path, tables.kit_file().as_bytes(), "name another file, or move this one away")?;
            if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
                let warning = Diagnostic::new("a file of this name will not be read as a kit file");
                console.warn(&warning.in_file(&path).hint("end its name in .toml"));
            }
            console.say(tables.summary().join("\n"));
            console.say(format!("Wrote {}. To print it, run: {}", path.display(), build_command(&path)));
        }
    }
    Ok(Outcome::Success)
}
