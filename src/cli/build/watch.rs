//! Waits for an input to change under `trikit build --watch`, and shows a failed build in the proof.

use std::time::{Duration, Instant};

use super::config::DEFAULT_FILE;
use super::{Args, Run};
use crate::cli::Console;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::press::export::{Format, ProofPage};
use crate::press::files::{Folder, Mode};
use crate::text::Wording;
use crate::world::Disk;

const INTERVAL: Duration = Duration::from_millis(25);
/// A pause is at least this many times as long as the last poll, so that watching thousands of files stays
/// cheap.
const PAUSE_TO_POLL_RATIO: u32 = 20;

/// Returns `true` once a file has changed that the last build asked `disk` about.
/// Returns `false` at once if reports cannot be written.
pub fn wait_for_change(disk: Disk, args: &Args, console: &Console) -> bool {
    let mut seen = disk.stamps();
    drop(disk);
    if seen.is_empty_but_for(DEFAULT_FILE.as_ref()) {
        let idle = Diagnostic::new("there is no file to watch: all of this build is built in");
        console.warn(&idle.hint("`trikit init` writes a kit.toml to edit; pass it with --kit kit.toml"));
    }
    if !args.json {
        console.say("\nWatching for changes. Press Ctrl+C to stop.");
    }
    if console.write_error().is_some() {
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
        pause = INTERVAL.max(start.elapsed() * PAUSE_TO_POLL_RATIO);
    }
}

impl Run<'_> {
    /// Whoever watches the proof is not looking at the terminal, so a failed build puts its errors there.
    pub(super) fn show_in_proof(&self, errors: &[Diagnostic]) {
        let Self { disk, args, console, .. } = *self;
        if !args.watch || args.dry_run || !args.format.contains(&Format::Html) {
            return;
        }
        let diagnostics = &Diagnostics::default();
        let show = |words: Wording| {
            let folder = Folder::new(disk, &args.out, Mode::Write, diagnostics);
            folder.revise(ProofPage::FILE_NAME, |former| ProofPage::failure(&words, errors, former))
        };
        // If the translation is broken, the build has reported that already, and English stands in.
        let load = |language: &std::path::Path| Wording::load(disk, language, &Diagnostics::default());
        let words = load(args.language()).or_else(|_| load("en".as_ref()));
        if let Err(error) = words.and_then(show)
            && !errors.contains(&error)
        {
            diagnostics.error(error);
        }
        console.report(diagnostics);
    }
}
