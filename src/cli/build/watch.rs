//! `trikit build --watch`.

use std::time::{Duration, Instant};

use super::Args;
use super::config::USUAL_FILE;
use crate::cli::Console;
use crate::diagnostic::Diagnostic;
use crate::press::export::Format;
use crate::press::print::show_errors;
use crate::text::Wording;
use crate::world::Disk;

const INTERVAL: Duration = Duration::from_millis(25);
/// Among thousands of files the pauses grow, so that looking takes no more than this share of the time.
const PAUSES_TO_A_LOOK: u32 = 20;

/// Returns once a file has changed that the build in `world` asked about; at once, and `false`, if
/// reports cannot be written.
pub fn wait_for_change(world: Disk, args: &Args, console: &Console) -> bool {
    let mut seen = world.stamps();
    drop(world);
    if seen.is_empty_but_for(USUAL_FILE.as_ref()) {
        let idle = Diagnostic::new("there is no file to watch: all of this build is built in");
        console.warn(&idle.hint("`trikit init` writes a kit.toml to edit; pass it with --kit kit.toml"));
    }
    if !args.json {
        console.say("\nWatching for changes. Press Ctrl+C to stop.");
    }
    if console.failure().is_some() {
        return false;
    }
    // A file that is still being written changes again, so wait for one quiet interval.
    let mut changed = false;
    let mut pause = INTERVAL;
    loop {
        std::thread::sleep(pause);
        let start = Instant::now();
        let now = seen.renewed();
        if changed && now == seen {
            return true;
        }
        changed |= now != seen;
        seen = now;
        pause = INTERVAL.max(start.elapsed() * PAUSES_TO_A_LOOK);
    }
}

/// Whoever watches the proof is not looking at the terminal.
pub fn show_in_proof(world: &Disk, args: &Args, errors: &[&Diagnostic], console: &Console) {
    if !args.watch || args.dry_run || !args.format.contains(&Format::Html) {
        return;
    }
    let errors: Vec<Diagnostic> = errors.iter().copied().cloned().collect();
    // The translation may be what is at fault.
    let words = Wording::load(world, &args.lang).or_else(|_| Wording::load(world, "en".as_ref()));
    match words.and_then(|words| show_errors(world, &words, &args.out, &errors)) {
        Ok(warnings) => warnings.iter().for_each(|warning| console.warn(warning)),
        Err(error) if errors.contains(&error) => {}
        Err(error) => console.error(&error),
    }
}
