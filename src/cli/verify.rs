//! `trikit verify`.

use super::{Console, Outcome};
use crate::diagnostic::{Diagnostic, Result};

#[derive(Debug, clap::Args)]
pub struct Args {}

pub fn run(_args: Args, _console: Console) -> Result<Outcome> {
    Err(Diagnostic::new("`verify` is not available yet"))
}
