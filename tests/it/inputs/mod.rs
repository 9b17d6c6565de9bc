//! Tests input files as people really type and save them. Each gives the right result, or a message that names the
//! cause.

mod encodings;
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
    let sandbox = Sandbox::new();
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/it/inputs/cases");
    for name in names {
        sandbox.write(name, std::fs::read(folder.join(name)).unwrap());
    }
    sandbox
}
