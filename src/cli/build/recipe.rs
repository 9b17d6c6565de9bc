//! Records the flags of a build, for its manifest and its guide, and replays those of an earlier one.

use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches};

use super::config::{self, BUILD, MergedFlags, SavedFlag, is_path, is_replaced, was_typed};
use crate::diagnostic::{Diagnostic, Result, shareable};
use crate::press::files::{Manifest, Recipe};
use crate::shell;
use crate::world::World;

/// The flags that do not change what is on a page.
const NOT_RECORDED: [&str; 13] = [
    "out",
    "format",
    "dpi",
    "base-url",
    "decks",
    "watch",
    "dry-run",
    "json",
    "quiet",
    "config",
    "no-config",
    "root",
    "help",
];

/// An earlier build whose flags are used again.
pub struct Replay {
    pub folder: PathBuf,
    pub manifest: Manifest,
    pub recipe: Recipe,
    /// The keys that are taken from the recipe, since no such flag was typed.
    pub used: Vec<&'static str>,
    /// Whether the user has named the kit, or typed a flag that the recipe does not have.
    pub is_overridden: bool,
}

/// Whether a recipe holds the flag with this name.
pub fn holds(key: &str) -> bool {
    !NOT_RECORDED.contains(&key)
}

/// The flags of a recipe that are given and are not at their defaults, each with its value if it takes one.
fn given(matches: &ArgMatches) -> impl Iterator<Item = (&'static str, Option<&OsStr>)> {
    let flags =
        BUILD.get_arguments().filter(|flag| flag.get_long().is_some_and(holds) && was_typed(matches, flag));
    flags.flat_map(|flag| {
        let is_default =
            |value: &OsStr| flag.get_default_values().iter().any(|it| it.eq_ignore_ascii_case(value));
        let values = matches.get_raw(flag.get_id().as_str()).into_iter().flatten();
        let values = values.map(|value| flag.get_action().takes_values().then_some(value));
        values
            .filter(move |value| !value.is_some_and(is_default))
            .map(|value| (flag.get_long().unwrap_or_default(), value))
    })
}

/// The flags as the manifest of `folder` keeps them.
pub fn stored(world: &dyn World, matches: &ArgMatches, folder: &Path) -> Vec<String> {
    let stored = |(key, value): (&str, Option<&OsStr>)| match value.map(Path::new) {
        None => format!("--{key}"),
        Some(path) if is_path(world, key, path, path) => format!("--{key}={}", way_to(world, path, folder)),
        Some(value) => format!("--{key}={}", value.display()),
    };
    given(matches).map(stored).collect()
}

/// The flags as a user would type them.
pub fn typed(world: &dyn World, matches: &ArgMatches) -> Vec<String> {
    let typed = |(key, value): (&str, Option<&OsStr>)| match value.map(Path::new) {
        None => format!("--{key}"),
        Some(path) if is_path(world, key, path, path) => {
            format!("--{key} {}", shell::argument(shareable(path)))
        }
        Some(value) => format!("--{key} {}", shell::word(value.as_os_str())),
    };
    given(matches).map(typed).collect()
}

/// Where `path` lies, with the links on the way to it followed. A file that is a link itself stays one.
fn located(world: &dyn World, path: &Path) -> PathBuf {
    match (path.parent(), path.file_name()) {
        (Some(folder), Some(name)) => world.real(folder).join(name),
        _ => world.real(path),
    }
}

/// The way from `folder` to `path`, with forward slashes. A way through the root would spell out a full path,
/// so then only the file's name is given.
fn way_to(world: &dyn World, path: &Path, folder: &Path) -> String {
    let from = world.real(folder);
    let to = located(world, path);
    let shared = from.ancestors().find(|above| to.starts_with(above) && above.parent().is_some());
    let way = shared.map_or(shareable(path).to_owned(), |shared| {
        let up = from.components().skip(shared.components().count()).map(|_| Component::ParentDir);
        up.chain(to.components().skip(shared.components().count())).collect()
    });
    // The dot keeps a file from being taken for something that is built in.
    let start = if way.starts_with("..") { None } else { Some(".".into()) };
    Vec::from_iter(start.into_iter().chain(way.iter().map(OsStr::to_string_lossy))).join("/")
}

impl Replay {
    pub fn new(folder: &Path, manifest: Manifest, recipe: Recipe) -> Self {
        Self { folder: folder.to_owned(), manifest, recipe, used: Vec::new(), is_overridden: false }
    }

    /// The build of the cards in `folder`, if it has any and says how they were built.
    pub fn for_decks(folder: &Path) -> Option<Self> {
        let manifest = Manifest::read(folder).ok()?;
        let mut recipe = manifest.recipe_of(manifest.card_files().first()?).ok()?.clone();
        // One deck is wanted, and not one for each copy of the game, unless the copies differ.
        if !recipe.flags.iter().any(|flag| flag == "--mark-copies") {
            recipe.flags.retain(|flag| !Recipe::counts_copies(flag));
        }
        Some(Self::new(folder, manifest, recipe))
    }

    /// Adds the recipe's flags to `line`, with those that are `saved` in the config file at `path`.
    pub fn merge(
        mut self,
        world: &dyn World,
        line: &[OsString],
        mut saved: Vec<SavedFlag>,
        path: Option<PathBuf>,
    ) -> Result<MergedFlags> {
        let (_, typed) = config::parse(line.to_vec())?;
        for stored in &self.recipe.flags {
            let (name, value) =
                stored.split_once('=').map_or((&**stored, None), |(name, value)| (name, Some(value)));
            let key_and_flag = |flag: &'static Arg| Some((flag.get_long()?, flag));
            let mut flags = BUILD.get_arguments().filter_map(key_and_flag);
            let Some((key, flag)) = flags.find(|(key, _)| holds(key) && name.strip_prefix("--") == Some(key))
            else {
                let error = Diagnostic::new(format!(
                    "this folder was built with `{name}`, which trikit does not know"
                ));
                return Err(error.in_file(&self.folder).hint("update trikit, or build the folder again"));
            };
            if is_replaced(&typed, flag) {
                continue;
            }
            let mut argument = OsString::from(stored);
            if let Some(way) =
                value.map(Path::new).filter(|way| is_path(world, key, way, &self.folder.join(way)))
            {
                argument = format!("--{key}=").into();
                argument.push(self.find(world, key, way)?);
            }
            self.used.push(key);
            saved.push(SavedFlag { flag, key, argument });
        }
        let is_new = |flag: &String| !Recipe::counts_copies(flag) && !self.recipe.flags.contains(flag);
        self.is_overridden = typed.value_source("kit") == Some(ValueSource::CommandLine)
            || stored(world, &typed, &self.folder).iter().any(is_new);
        let mut merged = config::with_saved(line, saved, path)?;
        if let Some(config) = &mut merged.config {
            config.used.retain(|key| !holds(key));
            config.passed_over.retain(|key| !holds(key));
        }
        Ok(MergedFlags { replay: Some(self), ..merged })
    }

    /// The file that the flag `key` named. The recipe has what a printer file held, so that may be gone.
    fn find(&self, world: &dyn World, key: &str, way: &Path) -> Result<PathBuf> {
        let places = [self.folder.join(way), way.to_owned()];
        let Some(path) =
            places.iter().find(|path| key == "printer" || world.exists(&crate::pdf::split_page(path).0))
        else {
            let hint = match key {
                "kit" => "say where it is now with --kit".to_owned(),
                _ => format!("put it at `{}`, or build the folder again", places[0].display()),
            };
            let name = way.file_name().unwrap_or(way.as_os_str()).display();
            let message =
                format!("this folder was built with --{key} `{name}`, which has moved or lies far from it");
            return Err(Diagnostic::new(message).in_file(&self.folder).hint(hint));
        };
        let path = located(world, path);
        let nearby = path.strip_prefix(world.real(Path::new("."))).map(|within| Path::new(".").join(within));
        Ok(nearby.unwrap_or(path))
    }
}
