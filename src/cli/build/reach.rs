//! Decides which folders the kit and the translation of a build may read.

use std::path::Path;

use super::Args;
use super::config::MergedFlags;
use crate::diagnostic::Result;
use crate::finder::Backs;
use crate::text::Wording;
use crate::world::{Confined, World};
use crate::{kit, pdf};

pub fn confine<'a>(world: &'a dyn World, flags: &MergedFlags) -> Result<Confined<'a>> {
    let Args { kit, lang, root, backs, .. } = &flags.args;
    let kit_folder = kit::folder(world, kit);
    let translation = lang.as_deref().filter(|name| Wording::is_folder(world, name, name));
    let backs = if let Some(Backs::File(path)) = backs { Some(pdf::split_page(path).0) } else { None };

    // A config file or an output folder may have come with a download, so its paths are trusted no more than
    // a kit's.
    let config = flags.config.as_ref().map(|config| (&config.path, config.path.clone(), &config.used));
    let replay =
        flags.replay.as_ref().map(|replay| (&replay.folder, world.real(&replay.folder), &replay.used));
    for (name, place, used) in config.into_iter().chain(replay) {
        let mut nearby = Confined::new(world, root.as_deref())?;
        nearby.allow(Path::new("."));
        nearby.allow(place.parent().unwrap_or(Path::new(".")));
        for (key, path) in
            [("kit", kit_folder.and(Some(&**kit))), ("lang", translation), ("backs", backs.as_deref())]
        {
            if let Some(path) = path.filter(|_| used.contains(&key)) {
                nearby.permit(path).map_err(|error| error.while_using(path).in_file(name))?;
            }
        }
    }

    let mut confined = Confined::new(world, root.as_deref())?;
    if let Some(folder) = kit_folder {
        confined.allow(folder);
        // The file that was named may be a link.
        confined.allow(kit);
    }
    for path in translation.into_iter().chain(backs.as_deref()) {
        confined.allow(path);
    }
    Ok(confined)
}
