//! Makes the ready-made kits in `output/`. `--check` fails if a committed one is not what a build gives.

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

/// Each kit's name, the file of the build that it is, and that build's flags.
const KITS: [(&str, &str, &str); 8] = [
    ("kit", "kit", ""),
    ("kit-letter", "kit", "--paper letter"),
    // Printers that print one side are mostly inkjets, which cannot reach the foot of the sheet.
    ("kit-one-sided-a4", "kit-one-sided", "--method fold --margin 7,7,12.7,7"),
    ("kit-one-sided-letter", "kit-one-sided", "--method fold --paper letter --margin 0.25,0.25,0.5,0.25in"),
    ("kit-ru", "kit", "--lang ru"),
    ("kit-large", "kit", "--kit large"),
    ("kit-nine", "kit", "--kit nine"),
    ("kit-strategy", "strategy", "strategy"),
];

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let is_check = std::env::args().nth(1).as_deref() == Some("--check");
    let mut status = ExitCode::SUCCESS;
    for (name, built, flags) in KITS {
        let folder = tempfile::tempdir()?;
        let line = format!("trikit build {flags} --quiet --no-config --format pdf --out");
        if trikit::run(line.split_whitespace().map(Path::new).chain([folder.path()])) != ExitCode::SUCCESS {
            return Err(format!("`{line}` failed").into());
        }
        let fresh = std::fs::read(folder.path().join(format!("{built}.pdf")))?;
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("output/{name}.pdf"));
        if !is_check {
            std::fs::write(path, fresh)?;
        } else if std::fs::read(path).ok() != Some(fresh) {
            eprintln!("output/{name}.pdf is stale: run `cargo run --example kits`");
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}
