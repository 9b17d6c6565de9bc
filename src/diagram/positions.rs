//! Reads the game positions in `templates/positions`, and checks what they claim against the rules.
//!
//! A diagram is drawn only from a position that has passed, so it cannot show an illegal move as legal.

use std::fmt::Debug;

use crate::diagnostic::{Diagnostic, Result};

/// Checks that a diagram and the rules agree on the move `what`. `claimed` and `verdict` each give the reason
/// why the move is forbidden, or `None` if it is legal.
pub fn check_claim<F: PartialEq + Debug>(what: &str, claimed: Option<F>, verdict: Option<F>) -> Result<()> {
    if claimed == verdict {
        return Ok(());
    }
    let describe = |fault: Option<F>| match fault {
        Some(fault) => format!("forbidden ({fault:?})"),
        None => "legal".to_owned(),
    };
    Err(Diagnostic::new(format!("`{what}` is shown as {}, but is {}", describe(claimed), describe(verdict))))
}

pub fn parse_positions<T: serde::de::DeserializeOwned>(text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| Diagnostic::new(error.to_string()))
}
