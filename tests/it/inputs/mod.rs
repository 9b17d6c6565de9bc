//! Inputs as people have them: each gives the right result, or a message that names the cause.

mod garbling;
mod markdown;
mod tables;
mod terminal;
mod translations;
mod vendors;

use std::path::Path;

use crate::support::{Sandbox, assert_says};

/// A sandbox that holds these files of `cases/`.
fn with_cases(names: &[&str]) -> Sandbox {
    let (sandbox, folder) =
        (Sandbox::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/inputs/cases"));
    names.iter().for_each(|name| sandbox.write(name, std::fs::read(folder.join(name)).unwrap()));
    sandbox
}
