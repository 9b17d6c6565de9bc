//! Deals with what lies where a build's files are to go.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::{Folder, Mode, StagedFile};
use crate::diagnostic::{Diagnostic, Result};
use crate::press::files::ownership::Ownership;
use crate::press::files::staging::Rename;
use crate::press::files::{Manifest, folders, subject};

/// The folder for files that had to be replaced, and were not trikit's to lose.
const KEPT: &str = "kept";

impl Folder<'_> {
    /// The moves that put the written files in place, and keep whatever is in their way.
    pub(super) fn moves(
        &mut self,
        written: BTreeMap<String, StagedFile>,
        ownership: &Ownership,
    ) -> Result<Vec<Rename>> {
        let is_ours: Vec<bool> =
            written.par_iter().map(|(path, file)| ownership.may_replace(path, file.crc32)).collect();
        let mut moves = Vec::new();
        for ((path, file), is_ours) in written.into_iter().zip(is_ours) {
            let to = self.make_way(&path)?;
            let keep_as = if is_ours { None } else { Some(self.keep(&path)?) };
            moves.push(Rename { from: file.staged, to, keep_as });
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

    /// Finds a name in `kept/` that no file has had, and warns that the file at `path` goes there.
    fn keep(&mut self, path: &str) -> Result<PathBuf> {
        let (stem, extension) = path.rsplit_once('.').unwrap_or((path, ""));
        let later = (2..).map(|number: u32| format!("{KEPT}/{stem}.{number}.{extension}"));
        let mut names = std::iter::once(format!("{KEPT}/{path}")).chain(later);
        let name =
            names.find(|name| self.at(name).symlink_metadata().is_err()).expect("the names do not end");
        let place = self.make_way(&name)?;
        let verb = if self.mode == Mode::Write { "has been" } else { "would be" };
        let message =
            format!("this file is not as trikit wrote it, so it {verb} moved to {}", place.display());
        let hint =
            "to keep your own files in place, give them other names, or build into another folder with --out";
        self.diagnostics.warn(Diagnostic::new(message).in_file(self.at(path)).hint(hint));
        self.kept.push(name);
        Ok(place)
    }

    pub(super) fn warn_of_edited_leftovers(&self, mut paths: Vec<&str>) {
        paths.retain(|path| self.at(path).exists());
        if !paths.is_empty() {
            let message = format!("{} left over from an earlier build, and changed since", subject(&paths));
            let hint = "trikit removes only files that are as it wrote them; delete what you do not need";
            self.diagnostics.warn(Diagnostic::new(message).hint(hint));
        }
    }

    /// Sees that a file can take this path, and returns it in full.
    fn make_way(&mut self, path: &str) -> Result<PathBuf> {
        let in_the_way = |what: &str, path: &Path| {
            Err(Diagnostic::new(what).in_file(path).hint("move it away, or choose another folder with --out"))
        };
        for folder in folders(path) {
            let folder = self.at(folder);
            match folder.symlink_metadata() {
                Ok(found) if found.is_dir() => {}
                Ok(found) if found.is_symlink() => {
                    return in_the_way(
                        "this is a link, and a build writes only inside its own folder",
                        &folder,
                    );
                }
                Ok(_) => {
                    return in_the_way(
                        "this file is in the place of a folder that the build writes",
                        &folder,
                    );
                }
                Err(_) => self.hold.iter_mut().try_for_each(|hold| hold.folders.create(&folder))?,
            }
        }
        let path = self.at(path);
        if path.symlink_metadata().is_ok_and(|found| found.is_dir()) {
            return in_the_way("this folder is in the place of a file that the build writes", &path);
        }
        Ok(path)
    }
}
