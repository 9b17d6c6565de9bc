//! Keeps a kit within its own folder.
//!
//! People build kits that they downloaded, and send the result to a shop. A kit must not be able to print
//! their other files.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::addresses::share_of;
use super::{SystemFonts, World};
use crate::diagnostic::{Diagnostic, Result};

/// A world in which only some folders can be read.
pub struct Confined<'a> {
    world: &'a dyn World,
    /// The files and folders that may be read, with every link followed.
    allowed: Vec<PathBuf>,
}

impl<'a> Confined<'a> {
    /// Allows only `root`, which is the folder that the user has named, if any.
    pub fn new(world: &'a dyn World, root: Option<&Path>) -> Result<Self> {
        let mut confined = Self { world, allowed: Vec::new() };
        if let Some(root) = root {
            if world.list(root).is_none() {
                let hint = "--root and TRIKIT_ROOT name the folder that holds all of a kit's files";
                return Err(Diagnostic::new("there is no such folder").in_file(root).hint(hint));
            }
            confined.allow(root);
        }
        Ok(confined)
    }

    /// Allows a file, or a folder with all that it holds.
    pub fn allow(&mut self, path: &Path) {
        self.allowed.push(self.world.real(path));
    }

    /// Windows sends the user's name to any server that a path names, so such a path is not even looked for.
    fn is_on_other_server(&self, path: &Path) -> bool {
        share_of(path)
            .is_some_and(|share| self.allowed.iter().all(|it| share_of(it).as_ref() != Some(&share)))
    }
}

impl World for Confined<'_> {
    fn permit(&self, path: &Path) -> Result<()> {
        let real = self.real(path);
        if self.allowed.iter().any(|allowed| real.starts_with(allowed)) {
            return Ok(());
        }
        let hint = "copy it into the kit's folder. Or, if you trust the kit, name a folder that holds it with --root";
        Err(Diagnostic::new("this lies outside the folder that the kit may read").in_file(path).hint(hint))
    }

    fn head(&self, path: &Path, length: u64) -> Result<Vec<u8>> {
        self.permit(path)?;
        self.world.head(path, length)
    }

    fn bytes(&self, path: &Path, limit: u64) -> Result<Arc<Vec<u8>>> {
        self.permit(path)?;
        self.world.bytes(path, limit)
    }

    fn large_bytes(&self, path: &Path, limit: u64) -> Result<Arc<Vec<u8>>> {
        self.permit(path)?;
        self.world.large_bytes(path, limit)
    }

    fn exists(&self, path: &Path) -> bool {
        !self.is_on_other_server(path) && self.world.exists(path)
    }

    fn list(&self, folder: &Path) -> Option<BTreeSet<PathBuf>> {
        if self.is_on_other_server(folder) { None } else { self.world.list(folder) }
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        self.world.absolute(path)
    }

    fn real(&self, path: &Path) -> PathBuf {
        if self.is_on_other_server(path) { path.to_owned() } else { self.world.real(path) }
    }

    fn system_fonts(&self) -> Arc<SystemFonts> {
        self.world.system_fonts()
    }

    fn date(&self) -> Result<i64> {
        self.world.date()
    }
}
