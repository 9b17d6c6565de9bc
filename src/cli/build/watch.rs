//! `trikit build --watch`.

use std::time::{Duration, Instant};

use super::config::USUAL_FILE;
use super::{Args, Run};
use crate::cli::Console;
use crate::diagnostic::{Diagnostic, Diagnostics};
use crate::press::export::{Format, ProofPage};
use crate::press::files::{Folder, Mode};
use crate::text::Wording;
use crate::world::Disk;

const INTERVAL: Duration = Duration::from_millis(25);
/// Among thousands of files the pauses grow, so that looking takes no more than this share of the time.
const PAUSES_TO_A_LOOK: u32 = 20;

/// Returns `true` once a file has changed that the last build asked `disk` about.
/// Returns `false` at once if reports cannot be written.
pub fn wait_for_change(disk: Disk, args: &Args, console: &Console) -> bool {
    let mut seen = disk.stamps();
    drop(disk);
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
        // The translation may be what is at fault.
        // The build has told of any fault in the translation.
        let load = |language: &std::path::Path| Wording::load(disk, language, &Diagnostics::default());
        let words = load(&args.lang).or_else(|_| load("en".as_ref()));
        if let Some(error) = words.and_then(show).err().filter(|error| !errors.contains(error)) {
            diagnostics.error(error);
        }
        console.report(diagnostics);
    }
}
