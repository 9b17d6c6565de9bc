//! `trikit.toml`: flags of `build` that are said once. Each key is read by its own flag's parser.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command, CommandFactory, FromArgMatches};

use super::flags::{HOME, SHOP};
use super::{Args, inches};
use crate::cli::{Cli, usage};
use crate::diagnostic::{Diagnostics, Result};
use crate::press::plan::{Method, Vendor};
use crate::text::Wording;
use crate::threefold::kit;
use crate::toml_file::{Entry, Schema};
use crate::world::World;

pub const USUAL_FILE: &str = "trikit.toml";
const NAME: &str = "build";

static BUILD: LazyLock<Command> = LazyLock::new(|| {
    let mut all = Cli::command();
    all.build();
    all.find_subcommand(NAME).expect("it is a command").clone()
});

/// The flags of one build: those that were typed, and those of its config file.
pub struct Settled {
    pub args: Args,
    pub is_quiet: bool,
    pub config: Option<Config>,
}

pub struct Config {
    pub path: PathBuf,
    /// The keys that are for the other kind of printing.
    pub passed_over: Vec<&'static str>,
}

/// A key of the file, as a word of the command line.
struct Saved {
    flag: &'static Arg,
    key: &'static str,
    word: OsString,
}

/// `line` is the whole command line, which has been parsed once already.
pub fn settle(world: &dyn World, line: &[OsString], diagnostics: &Diagnostics) -> Result<Settled> {
    let settled = |args, matches: &ArgMatches, config| {
        diagnostics.warn_all(inches::warnings(matches));
        Settled { args, is_quiet: matches.get_flag("quiet"), config }
    };
    let (typed, matches) = parse(line.to_vec())?;
    let usual = || Some(PathBuf::from(USUAL_FILE)).filter(|path| !typed.no_config && world.exists(path));
    let Some(path) = typed.config.clone().or_else(usual) else { return Ok(settled(typed, &matches, None)) };

    let mut saved = read(world, &path)?;
    saved
        .retain(|saved| matches.value_source(saved.flag.get_id().as_str()) != Some(ValueSource::CommandLine));
    let with = |saved: &[Saved]| {
        let after = line.iter().skip(1).position(|word| word == NAME).map_or(line.len(), |at| at + 2);
        parse(
            [&line[..after], &Vec::from_iter(saved.iter().map(|it| it.word.clone())), &line[after..]]
                .concat(),
        )
    };
    let is_for_shop = match typed.press.options().asks_for_shop() {
        Some(is_typed) => is_typed,
        None => with(&saved)?.0.press.options().asks_for_shop().unwrap_or(false),
    };
    let method = with(&saved)?.0.press.options().method;
    let is_for_the_other = |saved: &Saved| match (saved.key, saved.flag.get_help_heading()) {
        ("method", _) => (method == Some(Method::Shop)) != is_for_shop,
        (_, Some(HOME)) => is_for_shop,
        (_, heading) => heading == Some(SHOP) && !is_for_shop,
    };
    let (passed_over, saved): (Vec<_>, Vec<_>) = saved.into_iter().partition(is_for_the_other);
    let (args, matches) = with(&saved)?;
    let passed_over = passed_over.iter().map(|saved| saved.key).collect();
    Ok(settled(args, &matches, Some(Config { path, passed_over })))
}

fn parse(line: Vec<OsString>) -> Result<(Args, ArgMatches)> {
    let refusal = |error: clap::Error| usage::diagnostic(&error);
    let (_, matches) = Cli::command()
        .try_get_matches_from(line)
        .map_err(refusal)?
        .remove_subcommand()
        .expect("a command is required");
    Ok((Args::from_arg_matches(&matches).map_err(refusal)?, matches))
}

fn read(world: &dyn World, path: &Path) -> Result<Vec<Saved>> {
    let flags = || BUILD.get_arguments().filter_map(|flag| Some((flag.get_long()?, flag)));
    let keys: Vec<_> =
        flags().map(|(key, _)| key).filter(|key| !["config", "no-config", "help"].contains(key)).collect();
    Schema { keys: &keys, lists: &[] }.read_unversioned(world.text(path)?, |file| {
        let saved = |(key, flag): (&'static str, &'static Arg)| {
            let word = file.read(key, |entry| word(world, path, flag, entry))?.flatten();
            Ok(word.map(|word| Saved { flag, key, word }))
        };
        flags().map(saved).filter_map(Result::transpose).collect()
    })
}

/// `None` for a switch that is off.
fn word(world: &dyn World, file: &Path, flag: &Arg, entry: Entry) -> Result<Option<OsString>> {
    let mut word = OsString::from(format!("--{}", entry.key));
    if !flag.get_action().takes_values() {
        return Ok(entry.switch()?.then_some(word));
    }
    word.push("=");
    if is_path(entry) {
        word.push(world.beside(file, entry.path()?));
    } else {
        let is_size = flag.get_value_names().is_some_and(|names| names[0].contains("WxH"));
        let item = |item: Entry| {
            item.text().map(str::to_owned).or_else(|_| {
                item.number()
                    .map(|number| number.to_string())
                    .ok_or_else(|| item.needs("text in quotes, or a number"))
            })
        };
        word.push(entry.items().into_iter().map(item).collect::<Result<Vec<_>>>()?.join(if is_size {
            "x"
        } else {
            ","
        }));
    }
    parse(vec!["trikit".into(), NAME.into(), word.clone()])?;
    Ok(Some(word))
}

fn is_path(entry: Entry) -> bool {
    let name = Path::new(entry.text().unwrap_or_default());
    match entry.key {
        "kit" => kit::built_in(name).is_none(),
        "lang" => !Wording::is_built_in(name),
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
        crate::tests::fuzz(USUAL_FILE, &[sample], 100, |world, path, diagnostics| {
            settle(world, &["trikit".into(), NAME.into(), "--config".into(), path.into()], diagnostics)
        });
    }
}
