//! The positions that diagrams show are data in `templates/positions`, and are drawn only once they
//! have passed their game's rules.

use std::fmt::Debug;

use crate::diagnostic::{Diagnostic, Result};

/// Holds what a diagram says of a move, that it is legal or what forbids it, to the rules' verdict.
pub fn hold_claim<F: PartialEq + Debug>(what: &str, claimed: Option<F>, verdict: Option<F>) -> Result<()> {
    if claimed == verdict {
        return Ok(());
    }
    let [claimed, verdict] = [claimed, verdict]
        .map(|fault| fault.map_or("legal".into(), |fault| format!("forbidden ({fault:?})")));
    Err(Diagnostic::new(format!("`{what}` is shown as {claimed}, but is {verdict}")))
}

pub fn parse_positions<T: serde::de::DeserializeOwned>(text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| Diagnostic::new(error.to_string()))
}
