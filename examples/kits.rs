//! Makes the ready-made kits in `output/`. `--check` fails if a committed one is not what a build gives.

use std::error::Error;
use std::path::Path;
use std::process::ExitCode;

struct Kit {
    /// The name of the PDF in `output/`.
    name: &'static str,
    /// The name of the PDF that is taken from the build.
    built: &'static str,
    /// What follows `trikit build` on the command line.
    args: &'static str,
}

const KITS: [Kit; 8] = [
    Kit { name: "kit", built: "kit", args: "" },
    Kit { name: "kit-letter", built: "kit", args: "--paper letter" },
    // Printers that print one side are mostly inkjets, which cannot reach the foot of the sheet.
    Kit { name: "kit-one-sided-a4", built: "kit-one-sided", args: "--method fold --margin 7,7,12.7,7" },
    Kit {
        name: "kit-one-sided-letter",
        built: "kit-one-sided",
        args: "--method fold --paper letter --margin 0.25,0.25,0.5,0.25in",
    },
    Kit { name: "kit-ru", built: "kit", args: "--lang ru" },
    Kit { name: "kit-large", built: "kit", args: "--kit large" },
    Kit { name: "kit-nine", built: "kit", args: "--kit nine" },
    Kit { name: "kit-strategy", built: "strategy", args: "strategy" },
];

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let is_check = std::env::args().nth(1).as_deref() == Some("--check");
    let mut status = ExitCode::SUCCESS;
    for Kit { name, built, args } in KITS {
        let folder = tempfile::tempdir()?;
        let line = format!("trikit build {args} --quiet --no-config --format pdf --out");
        if trikit::run(line.split_whitespace().map(Path::new).chain([folder.path()])) != ExitCode::SUCCESS {
            return Err(format!("`{line}` failed").into());
        }
        let fresh = std::fs::read(folder.path().join(format!("{built}.pdf")))?;
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("output/{name}.pdf"));
        if !is_check {
            std::fs::write(path, fresh)?;
        } else if std::fs::read(path).ok() != Some(fresh) {
            eprintln!("output/{name}.pdf is stale: run `cargo run --profile test --example kits`");
            status = ExitCode::FAILURE;
        }
    }
    Ok(status)
}
