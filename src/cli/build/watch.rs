//! `trikit build --watch`.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::{Args, run_once};
use crate::cli::Console;
use crate::kit;

const INTERVAL: Duration = Duration::from_millis(150);

/// `None` for a file that is not there, as it may not be while an editor saves it.
type Stamp = Option<(Option<SystemTime>, u64)>;

/// Builds, and builds again after each change, until the user stops it.
pub fn watch(args: &Args, console: Console) -> ! {
    loop {
        // Taken first, so that a change during the build brings another.
        let named = named_files(args);
        let mut seen = stamps(&named, &args.lang);
        if let Err(error) = run_once(args, console) {
            console.error(&error);
        }
        console.say("\nWatching for changes. Press Ctrl+C to stop.");
        // A file that is still being written changes again, so wait for one quiet interval.
        let mut changed = false;
        loop {
            std::thread::sleep(INTERVAL);
            let now = stamps(&named, &args.lang);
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
    kit::dependencies(&args.kit).into_iter().chain(flags).collect()
}

/// Of the `named` files, and of those now in the folder of a translation.
fn stamps(named: &[PathBuf], translation: &Path) -> Vec<(PathBuf, Stamp)> {
    let listed = translation.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let is_wording = |path: &PathBuf| path.extension().is_some_and(|it| it == "toml" || it == "md");
    let mut paths: Vec<PathBuf> = listed.filter(is_wording).chain(named.iter().cloned()).collect();
    paths.sort();
    let stamp = |path: &Path| path.metadata().ok().map(|file| (file.modified().ok(), file.len()));
    paths.into_iter().map(|path| (path.clone(), stamp(&path))).collect()
}
