//! Deals with leftovers: the files of earlier builds that a new build outdates, but does not rewrite.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use super::{Folder, Mode, StagedFile};
use crate::diagnostic::Diagnostic;
use crate::piece::{Kind, Piece};
use crate::press::export::Format;
use crate::press::files::manifest::ListedFile;
use crate::press::files::{Listing, Manifest, folders, is_for_machine, subject};

/// Why an earlier file has to go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Leftover {
    /// Its piece has been built again in its format, and needs no such file now.
    Replaced,
    /// It would pass for one of the new files, but was made otherwise.
    Stale,
}

impl Folder<'_> {
    /// The leftovers that `manifests` list, by their paths. An input of the build is never a leftover.
    pub(super) fn leftovers<'m>(
        &self,
        manifests: impl Iterator<Item = &'m Manifest>,
        listing: &Listing,
        written: &BTreeMap<String, StagedFile>,
    ) -> BTreeMap<&'m str, Leftover> {
        let mut leftovers = BTreeMap::new();
        for file in manifests.flat_map(Manifest::listed).filter(|file| !written.contains_key(file.path)) {
            let leftover = if is_replaced(file.path, file.piece, listing) {
                Leftover::Replaced
            } else if is_stale(&file, listing) {
                Leftover::Stale
            } else {
                continue;
            };
            if !self.disk.has_read(&self.at(file.path)) {
                leftovers.insert(file.path, leftover);
            }
        }
        leftovers
    }

    /// Nobody would expect these files to go, so the summary names them.
    pub(super) fn note_stale_files(&self, paths: &mut [&str]) {
        // A piece's main file says more than its pages do.
        paths.sort_by_key(|path| path.contains('/'));
        if !paths.is_empty() {
            let verb = if self.mode == Mode::Write { "Removed" } else { "Would remove" };
            self.diagnostics.note(format!(
                "{verb} what is out of date: {} made for other settings or an earlier kit.",
                subject(paths)
            ));
        }
    }

    pub(super) fn warn_of_edited_leftovers(&self, mut paths: Vec<&str>) {
        paths.retain(|path| self.at(path).exists());
        if !paths.is_empty() {
            let message = format!("{} left over from an earlier build, and changed since", subject(&paths));
            let hint = "trikit removes only files that are as it wrote them; delete what you do not need";
            self.diagnostics.warn(Diagnostic::new(message).hint(hint));
        }
    }

    /// Removes the folders that held nothing but the `removed` files.
    pub(super) fn remove_emptied_folders(&self, removed: &[&str]) {
        let parents: BTreeSet<&str> = removed.iter().copied().flat_map(folders).collect();
        for folder in parents.into_iter().rev() {
            // This fails, as it should, if anything is left in the folder.
            let _ = fs::remove_dir(self.at(folder));
        }
    }
}

/// Whether an earlier file no longer goes with the new ones.
fn is_stale(file: &ListedFile, listing: &Listing) -> bool {
    let ListedFile { piece, made_for, .. } = file;
    let latest = &listing.made_for;
    // A build of the proof alone is only a preview.
    if listing.rebuilt.is_empty() {
        return false;
    }
    let is_rebuilt = listing.rebuilt.contains(&piece.name);
    if made_for.has_other_vendor(latest) || is_rebuilt && !made_for.is_same_as(latest) {
        return true;
    }
    match piece.kind {
        Kind::Guide | Kind::Whole | Kind::Reprint | Kind::Proof => {
            listing.rebuilt_defaults.iter().any(|kind| made_for.looks_otherwise(latest, *kind))
        }
        // One piece may be built in a way of its own, until the whole game is built in another.
        kind => listing.is_complete && made_for.has_other_process(latest, kind),
    }
}

/// Whether the new build takes the place of an earlier file of `piece`.
fn is_replaced(path: &str, piece: &Piece, listing: &Listing) -> bool {
    let is_built_as = |format| listing.replaced.contains(&(piece.name.clone(), format));
    match Format::of(path) {
        Some(format) if format != Format::Png || !is_for_machine(path) => is_built_as(format),
        // No --format asks for a cutting machine's own files, so any new build of their piece outdates them.
        _ => [Format::Pdf, Format::Svg, Format::Png].into_iter().any(is_built_as),
    }
}
