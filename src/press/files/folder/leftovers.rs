//! Deals with leftovers: the files of earlier builds that a new build outdates, but does not rewrite.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use super::{Folder, StagedFile};
use crate::diagnostic::Diagnostic;
use crate::piece::Piece;
use crate::press::export::Format;
use crate::press::files::manifest::ListedFile;
use crate::press::files::{Listing, Manifest, folders, is_for_machine, subject};

impl Folder<'_> {
    /// The paths of the leftovers that `manifests` list. An input of the build is never a leftover.
    pub(super) fn leftovers<'m>(
        &self,
        manifests: impl Iterator<Item = &'m Manifest>,
        listing: &Listing,
        written: &BTreeMap<String, StagedFile>,
    ) -> BTreeSet<&'m str> {
        let mut leftovers = BTreeSet::new();
        for ListedFile { path, piece, .. } in manifests.flat_map(Manifest::listed) {
            let is_input = || self.disk.has_read(&self.at(path));
            if is_outdated(path, piece, listing) && !written.contains_key(path) && !is_input() {
                leftovers.insert(path);
            }
        }
        leftovers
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

/// Whether the new build takes the place of an earlier file of `piece`.
fn is_outdated(path: &str, piece: &Piece, listing: &Listing) -> bool {
    let is_built_as = |format| listing.outdated.contains(&(piece.name.clone(), format));
    match Format::of(path) {
        Some(format) if format != Format::Png || !is_for_machine(path) => is_built_as(format),
        // No --format asks for a cutting machine's own files, so any new build of their piece outdates them.
        _ => [Format::Pdf, Format::Svg, Format::Png].into_iter().any(is_built_as),
    }
}
