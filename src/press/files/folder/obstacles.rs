//! Deals with files and folders that are in the way of a build's files.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::{Folder, Mode, StagedFile};
use crate::diagnostic::{Diagnostic, Result};
use crate::press::files::ownership::Ownership;
use crate::press::files::staging::Move;
use crate::press::files::{Manifest, folders};

/// The folder for files that were in the way, and that trikit did not write.
const KEPT: &str = "kept";

impl Folder<'_> {
    /// The moves that put the written files in place, and keep whatever is in their way.
    pub(super) fn plan_moves(
        &mut self,
        written: BTreeMap<String, StagedFile>,
        ownership: &Ownership,
    ) -> Result<Vec<Move>> {
        let is_ours: Vec<bool> =
            written.par_iter().map(|(path, file)| ownership.may_replace(path, file.crc32)).collect();
        let mut moves = Vec::new();
        for ((path, file), is_ours) in written.into_iter().zip(is_ours) {
            let to = self.make_way(&path)?;
            let keep_as = if is_ours { None } else { Some(self.keep(&path)?) };
            moves.push(Move { from: file.staged, to, keep_as });
        }
        Ok(moves)
    }

    /// Returns the manifest's full path, and where the former one goes if it is to be kept.
    pub(super) fn make_way_for_manifest(&mut self) -> Result<(PathBuf, Option<PathBuf>)> {
        let path = self.make_way(Manifest::FILE_NAME)?;
        if self.damage.is_none() && !path.is_symlink() {
            return Ok((path, None));
        }
        self.diagnostics.warn_all(self.damage.take());
        Ok((path, Some(self.keep(Manifest::FILE_NAME)?)))
    }

    /// Finds a place in `kept/` for the file at `path`, and warns that it goes there.
    fn keep(&mut self, path: &str) -> Result<PathBuf> {
        let name = self.unused_kept_name(path);
        let place = self.make_way(&name)?;
        let verb = if self.mode == Mode::Write { "has been" } else { "would be" };
        let message =
            format!("this file is not as trikit wrote it, so it {verb} moved to `{}`", place.display());
        let hint =
            "to keep your own files in place, give them other names, or build into another folder with --out";
        self.diagnostics.warn(Diagnostic::new(message).in_file(self.at(path)).hint(hint));
        self.kept.push(name);
        Ok(place)
    }

    /// The first of `kept/a.pdf`, `kept/a.2.pdf`, `kept/a.3.pdf` and so on that does not exist.
    fn unused_kept_name(&self, path: &str) -> String {
        let (stem, extension) = path.rsplit_once('.').unwrap_or((path, ""));
        let later = (2..).map(|number: u32| format!("{KEPT}/{stem}.{number}.{extension}"));
        let mut names = std::iter::once(format!("{KEPT}/{path}")).chain(later);
        names.find(|name| self.at(name).symlink_metadata().is_err()).expect("the names do not end")
    }

    /// Makes the folders that lead to `path`, and returns it in full. Fails if no file can be put there.
    fn make_way(&mut self, path: &str) -> Result<PathBuf> {
        for folder in folders(path) {
            let folder = self.at(folder);
            match folder.symlink_metadata() {
                Ok(found) if found.is_dir() => {}
                Ok(found) => {
                    let message = if found.is_symlink() {
                        "this is a link, and a build writes only inside its own folder"
                    } else {
                        "this file is in the place of a folder that the build writes"
                    };
                    return Err(in_the_way(message, &folder));
                }
                Err(_) => {
                    if let Some(claim) = &mut self.claim {
                        claim.folders.create(&folder)?;
                    }
                }
            }
        }
        let path = self.at(path);
        if path.symlink_metadata().is_ok_and(|found| found.is_dir()) {
            return Err(in_the_way("this folder is in the place of a file that the build writes", &path));
        }
        Ok(path)
    }
}

fn in_the_way(message: &str, path: &Path) -> Diagnostic {
    Diagnostic::new(message).in_file(path).hint("move it away, or choose another folder with --out")
}
