//! Reads the flags of `build` that are saved in `trikit.toml`, and merges them with those that were typed.
//!
//! Each key of the file becomes an argument such as `--paper=letter`, and the command line is parsed again
//! with it. So a key takes exactly what its flag takes.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command, CommandFactory, FromArgMatches};

use super::Args;
use super::flags::{HOME, SHOP};
use super::recipe::{self, Replay};
use crate::cli::{Cli, usage};
use crate::diagnostic::Result;
use crate::finder::Backs;
use crate::press::plan::{Method, Vendor};
use crate::text::Wording;
use crate::threefold::kit;
use crate::toml_file::{Entry, Schema};
use crate::world::World;

pub const DEFAULT_FILE: &str = "trikit.toml";
/// The one flag that may be given many times.
const VARIABLES: &str = "set";
pub const COMMAND_NAME: &str = "build";

/// clap's description of `build`, which lists the flags.
pub static BUILD: LazyLock<Command> = LazyLock::new(|| {
    let mut all = Cli::command();
    all.build();
    all.find_subcommand(COMMAND_NAME).expect("it is a command").clone()
});

/// The flags of one build: those that were typed, and those that were saved.
pub struct MergedFlags {
    pub args: Args,
    pub matches: ArgMatches,
    pub config: Option<Config>,
    /// Set if the flags are those of an earlier build.
    pub replay: Option<Replay>,
}

pub struct Config {
    pub path: PathBuf,
    /// The keys that were taken, since no such flag was typed.
    pub used: Vec<&'static str>,
    /// The keys that were ignored: those for a shop in a build for home, or the other way round.
    pub passed_over: Vec<&'static str>,
}

/// A saved key, and the command-line argument that it stands for.
#[derive(Clone)]
pub struct SavedFlag {
    pub flag: &'static Arg,
    pub key: &'static str,
    pub argument: OsString,
}

/// Adds the saved flags to `line`, the whole command line. A flag that was typed wins over a saved one.
pub fn merge(world: &dyn World, line: &[OsString]) -> Result<MergedFlags> {
    let (typed, _) = parse(line.to_vec())?;
    let usual = PathBuf::from(DEFAULT_FILE);
    let path = typed.config.or((!typed.no_config && world.exists(&usual)).then_some(usual));
    let mut saved = path.as_deref().map(|path| read(world, path)).transpose()?.unwrap_or_default();
    let mut merged = with_saved(line, saved.clone(), path.clone())?;

    // Decks are printed again to go with the cards in the folder, so the flags that built those count.
    if merged.args.press.options().decks.is_some()
        && let Some(replay) = Replay::for_decks(&merged.args.out)
    {
        saved.retain(|saved| !recipe::holds(saved.key));
        merged = replay.merge(world, line, saved, path)?;
    }
    Ok(merged)
}

/// Parses `line` with those of the `saved` flags that apply. `path` is that of the config file, if there is one.
pub fn with_saved(
    line: &[OsString],
    mut saved: Vec<SavedFlag>,
    path: Option<PathBuf>,
) -> Result<MergedFlags> {
    let (typed, matches) = parse(line.to_vec())?;
    saved.retain(|saved| !is_replaced(&matches, saved.flag));

    // One file may hold flags both for home and for a shop. A build takes only those of its own kind.
    let (with_all_saved, _) = parse_with(line, &saved)?;
    let options = with_all_saved.press.options();
    let is_for_shop = typed.press.options().asks_for_shop().or(options.asks_for_shop()).unwrap_or(false);
    let applies = |saved: &SavedFlag| match (saved.key, saved.flag.get_help_heading()) {
        ("method", _) => (options.method == Some(Method::Shop)) == is_for_shop,
        (_, Some(HOME)) => !is_for_shop,
        (_, Some(SHOP)) => is_for_shop,
        _ => true,
    };
    let (used, passed_over): (Vec<_>, Vec<_>) = saved.into_iter().partition(applies);
    let (args, matches) = parse_with(line, &used)?;
    let passed_over = passed_over.iter().map(|saved| saved.key).collect();
    let used = used.iter().map(|saved| saved.key).collect();
    Ok(MergedFlags {
        args,
        matches,
        config: path.map(|path| Config { path, used, passed_over }),
        replay: None,
    })
}

/// Parses `line` with the `saved` flags put in straight after the word `build`.
fn parse_with(line: &[OsString], saved: &[SavedFlag]) -> Result<(Args, ArgMatches)> {
    let after_command =
        line.iter().skip(1).position(|word| word == COMMAND_NAME).map_or(line.len(), |at| at + 2);
    let saved: Vec<OsString> = saved.iter().map(|saved| saved.argument.clone()).collect();
    parse([&line[..after_command], &saved, &line[after_command..]].concat())
}

/// Whether the flag stands on the line that gave these `matches`.
pub fn was_typed(matches: &ArgMatches, flag: &Arg) -> bool {
    matches.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine)
}

/// Whether what was typed takes the place of a saved flag. Variables add up, and the last value counts.
pub fn is_replaced(typed: &ArgMatches, flag: &Arg) -> bool {
    was_typed(typed, flag) && flag.get_id() != VARIABLES
}

pub fn parse(line: Vec<OsString>) -> Result<(Args, ArgMatches)> {
    let refusal = |error: clap::Error| usage::diagnostic(&error);
    let (_, matches) = Cli::command()
        .try_get_matches_from(line)
        .map_err(refusal)?
        .remove_subcommand()
        .expect("a command is required");
    Ok((Args::from_arg_matches(&matches).map_err(refusal)?, matches))
}

fn read(world: &dyn World, path: &Path) -> Result<Vec<SavedFlag>> {
    let flags = || BUILD.get_arguments().filter_map(|flag| Some((flag.get_long()?, flag)));
    let keys: Vec<_> = flags()
        .map(|(key, _)| key)
        .filter(|key| !["config", "no-config", "root", "help"].contains(key))
        .collect();
    Schema { keys: &keys, lists: &[] }.read_unversioned(world.text(path)?, |file| {
        let mut saved = Vec::new();
        for (key, flag) in flags() {
            let arguments = file.read(key, |entry| {
                let entries = if key == VARIABLES { entry.items() } else { vec![entry] };
                entries
                    .into_iter()
                    .map(|entry| argument(world, path, flag, entry))
                    .collect::<Result<Vec<_>>>()
            })?;
            saved.extend(arguments.into_iter().flatten().flatten().map(|argument| SavedFlag {
                flag,
                key,
                argument,
            }));
        }
        Ok(saved)
    })
}

/// Turns an entry of `file` into a command-line argument. Returns `None` for a switch that is off.
fn argument(world: &dyn World, file: &Path, flag: &Arg, entry: Entry) -> Result<Option<OsString>> {
    let mut argument = OsString::from(format!("--{}", entry.key));
    if !flag.get_action().takes_values() {
        return Ok(entry.switch()?.then_some(argument));
    }
    argument.push("=");
    let name = entry.text().unwrap_or_default();
    if is_path(world, entry.key, name.as_ref(), &world.beside(file, name)) {
        argument.push(world.beside(file, entry.path()?));
    } else {
        let is_size = flag.get_value_names().is_some_and(|names| names[0].contains("WxH"));
        let items = entry.items().into_iter().map(item_text).collect::<Result<Vec<_>>>()?;
        argument.push(items.join(if is_size { "x" } else { "," }));
    }
    // Parsing the argument by itself lets an error point at its entry in the file.
    parse(vec!["trikit".into(), COMMAND_NAME.into(), argument.clone()])?;
    Ok(Some(argument))
}

fn item_text(item: Entry) -> Result<String> {
    if let Ok(text) = item.text() {
        return Ok(text.to_owned());
    }
    item.number().map(|number| number.to_string()).ok_or_else(|| item.needs("text in quotes, or a number"))
}

/// Whether the value of a flag names a file or a folder, and not something that is built in. As a path, it
/// would lead to `place`.
pub fn is_path(world: &dyn World, key: &str, name: &Path, place: &Path) -> bool {
    match key {
        "kit" => kit::built_in(name).is_none(),
        "lang" => Wording::is_folder(world, name, place),
        "backs" => Backs::named(&name.to_string_lossy()).is_none(),
        "vendor" => !Vendor::is_preset(name),
        key => ["out", "printer", "icc"].contains(&key),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fuzz_saved_flags() {
        let sample = "paper = 'letter'\nmargin = [5, '1/4in', 5.5, 5]\ncard-size = [63, 88]\nink-saver = true\n\
            format = ['pdf', 'svg']\ndecks = '1-2'\ncopies = 2\nkit = 'a/kit.toml'\nvendor = 'generic'";
        crate::tests::fuzz(DEFAULT_FILE, &[sample], 100, |world, path, _| {
            merge(world, &["trikit".into(), COMMAND_NAME.into(), "--config".into(), path.into()])
        });
    }
}
