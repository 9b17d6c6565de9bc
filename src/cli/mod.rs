//! Parses the command line, runs the command that it names, and turns the outcome into an exit status.

mod build;
mod calibrate;
mod check;
mod choices;
mod console;
mod generate;
mod init;
mod json_diagnostics;
mod progress;
mod usage;
mod verify;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{CommandFactory, Parser, Subcommand};

use self::console::Console;
use crate::diagnostic::Result;
use crate::press::files::clear_up_on_signals;
use crate::world::is_own_command_line;

const EXAMPLES: &str = "\
Examples:
  trikit build                   the whole kit for A4, into output/
  trikit build --paper letter    the same for Letter paper
  trikit build --kit game.pdf    a game that you downloaded
  trikit calibrate               find out how your printer turns and shifts a sheet
  trikit check output            read the files back before you print
  trikit reprint --cards 2:4R    print a spoiled card again
  trikit init my-game --cards    start a game of your own";

/// Makes print-and-play games: the threefold playing cards, a game that you downloaded, or your own
#[derive(Debug, Parser)]
#[command(name = "trikit", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Print only warnings, errors and faults
    #[arg(short, long, global = true)]
    quiet: bool,
}

#[derive(Debug, Subcommand)]
enum Command {
    Build(Box<build::Args>),
    Reprint(build::reprint::Args),
    Verify(verify::Args),
    Check(check::Args),
    Calibrate(Box<calibrate::Args>),
    Init(init::Args),
    Generate(generate::Args),
    /// Print a completion script for a shell
    #[command(
        after_help = "Example:\n  trikit completions bash > ~/.local/share/bash-completion/completions/trikit"
    )]
    Completions {
        /// The shell to complete in
        #[arg(ignore_case = true)]
        shell: clap_complete::Shell,
    },
}

/// How a command ended, as its exit status.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Success = 0,
    FoundFaults = 1,
    Unusable = 2,
}

/// Runs the `trikit` command line. The first argument is the program's name.
///
/// Results go to stdout and diagnostics to stderr. The status is 0 for success, 1 when faults were
/// found in the tables or the files, and 2 for bad usage, unreadable input or a failed write.
///
/// If `args` are the process's own arguments, it also handles SIGINT and SIGTERM, so that an interrupted
/// build is cleared up. With any other arguments it leaves signals alone.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
    let args: Vec<OsString> = args.into_iter().map(Into::into).collect();
    let cli = Cli::try_parse_from(&args);
    let console = Console::new(cli.as_ref().is_ok_and(|cli| cli.quiet));
    let outcome = match cli {
        Ok(Cli { command, .. }) => {
            let writes = matches!(
                command,
                Command::Build(_)
                    | Command::Reprint(_)
                    | Command::Calibrate(_)
                    | Command::Init(_)
                    | Command::Generate(_)
            );
            if writes && is_own_command_line(&args) {
                clear_up_on_signals();
            }
            dispatch(command, &args, &console)
        }
        Err(error) => Ok(usage::report(&error, &args, &console)),
    };
    let outcome = match (outcome, console.write_error()) {
        (Ok(outcome), None) => outcome,
        (Err(error), _) | (Ok(_), Some(error)) => {
            console.error(&error);
            Outcome::Unusable
        }
    };
    ExitCode::from(outcome as u8)
}

fn dispatch(command: Command, line: &[OsString], console: &Console) -> Result<Outcome> {
    match command {
        Command::Build(args) => Ok(build::run(*args, line, console)),
        Command::Reprint(args) => Ok(build::reprint::run(args, console)),
        Command::Verify(args) => verify::run(args, console),
        Command::Check(args) => check::run(args, console),
        Command::Calibrate(args) => calibrate::run(*args, console),
        Command::Init(args) => init::run(args, console),
        Command::Generate(args) => generate::run(args, console),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "trikit", &mut script);
            console.result(String::from_utf8_lossy(&script).trim_end());
            Ok(Outcome::Success)
        }
    }
}
