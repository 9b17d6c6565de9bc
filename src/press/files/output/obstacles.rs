//! Deals with what lies where a build's files are to go.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::{Committed, Output, StagedFile};
use crate::diagnostic::{Diagnostic, Result};
use crate::press::files::ownership::Ownership;
use crate::press::files::staging::Rename;
use crate::press::files::{folders, subject};

/// The folder for files that had to be replaced, and were not trikit's to lose.
const KEPT: &str = "kept";

impl Output<'_> {
    pub(super) fn moves(
        &mut self,
        written: BTreeMap<String, StagedFile>,
        ownership: &Ownership,
        committed: &mut Committed,
    ) -> Result<Vec<Rename>> {
        let is_ours: Vec<bool> =
            written.par_iter().map(|(path, file)| ownership.may_replace(path, file.crc32)).collect();
        let step = |((path, file), is_ours): ((String, StagedFile), bool)| {
            let to = self.make_way(&path)?;
            let keep_as = (!is_ours).then(|| self.keep(&path, committed)).transpose()?;
            Ok(Rename { from: file.staged, to, keep_as })
        };
        written.into_iter().zip(is_ours).map(step).collect()
    }

    /// Finds a name in `kept/` that no file has had, and warns that the file at `path` goes there.
    pub(super) fn keep(&mut self, path: &str, committed: &mut Committed) -> Result<PathBuf> {
        let (stem, extension) = path.rsplit_once('.').unwrap_or((path, ""));
        let later = (2..).map(|number: u32| format!("{KEPT}/{stem}.{number}.{extension}"));
        let mut names = std::iter::once(format!("{KEPT}/{path}")).chain(later);
        let name =
            names.find(|name| self.at(name).symlink_metadata().is_err()).expect("the names do not end");
        let place = self.make_way(&name)?;
        let verb = if self.hold.is_some() { "has been" } else { "would be" };
        let message =
            format!("this file is not as trikit wrote it, so it {verb} moved to {}", place.display());
        let hint =
            "to keep your own files in place, give them other names, or build into another folder with --out";
        committed.warnings.push(Diagnostic::new(message).in_file(self.at(path)).hint(hint));
        committed.kept.push(name);
        Ok(place)
    }

    pub(super) fn spared(&self, mut changed: Vec<&str>) -> Option<Diagnostic> {
        changed.retain(|path| self.at(path).exists());
        (!changed.is_empty()).then(|| {
            Diagnostic::new(format!(
                "{} left over from an earlier build, and changed since",
                subject(&changed)
            ))
            .hint("trikit removes only files that are as it wrote them; delete what you do not need")
        })
    }

    /// Sees that a file can take this path, and returns it in full.
    pub(super) fn make_way(&mut self, path: &str) -> Result<PathBuf> {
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
