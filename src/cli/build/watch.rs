//! `trikit build --watch`.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use super::{Args, run_once};
use crate::cli::Console;
use crate::diagnostic::Diagnostic;
use crate::kit;
use crate::text::Wording;

const INTERVAL: Duration = Duration::from_millis(150);

/// `None` for a file that is not there, as it may not be while an editor saves it.
type Stamp = Option<(Option<SystemTime>, u64)>;

/// Builds, and builds again after each change, until the user stops it.
pub fn watch(args: &Args, console: Console) -> ! {
    loop {
        // Taken first, so that a change during the build brings another.
        let named = named_files(args);
        let mut seen = stamps(&named);
        if let Err(error) = run_once(args, console) {
            console.error(&error);
        }
        if named.is_empty() {
            let idle = Diagnostic::new("there is no file to watch: all of this build is built in");
            console.warn(&idle.hint("`trikit init` writes a kit.toml to edit; pass it with --kit kit.toml"));
        }
        console.say("\nWatching for changes. Press Ctrl+C to stop.");
        // A file that is still being written changes again, so wait for one quiet interval.
        let mut changed = false;
        loop {
            std::thread::sleep(INTERVAL);
            let now = stamps(&named);
            if changed && now == seen {
                break;
            }
            changed |= now != seen;
            seen = now;
        }
    }
}

fn named_files(args: &Args) -> Vec<PathBuf> {
    let options = &args.options;
    let flags = [&options.printer, &options.vendor, &options.icc].into_iter().flatten().cloned();
    kit::dependencies(&args.kit).into_iter().chain(Wording::dependencies(&args.lang)).chain(flags).collect()
}

fn stamps(files: &[PathBuf]) -> Vec<Stamp> {
    files.iter().map(|path| path.metadata().ok().map(|file| (file.modified().ok(), file.len()))).collect()
}
