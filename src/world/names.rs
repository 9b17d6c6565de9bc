//! Finds the file that a name means, as the systems that kits are made on would.

use std::path::{Path, PathBuf};

use unicode_normalization::UnicodeNormalization;

use super::World;

/// Windows and macOS ignore the case of letters, and macOS may store an accent apart from its letter.
pub fn comparable(name: &str) -> String {
    name.to_lowercase().nfc().collect()
}

/// The file that `name` means in `folder`, if there is exactly one. `\` separates folders too.
pub(super) fn find(world: &(impl World + ?Sized), folder: &Path, name: &str) -> Option<PathBuf> {
    let mut path = folder.to_owned();
    for part in Path::new(&name.replace('\\', "/")) {
        if world.exists(&path.join(part)) {
            path.push(part);
            continue;
        }
        let wanted = comparable(part.to_str()?);
        let entries = world.list(&path)?;
        let names = entries.iter().filter_map(|entry| entry.file_name()?.to_str());
        let [only] = Vec::from_iter(names.filter(|name| comparable(name) == wanted))[..] else { return None };
        path.push(only);
    }
    Some(path)
}
