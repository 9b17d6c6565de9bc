//! The rules of the games, as far as it takes to check the booklet's diagrams.
//!
//! The positions are data in `templates/positions`, and reach the artwork only once they have
//! passed these rules.

pub mod cards;
mod spot;
pub mod strategy;

use std::fmt::Debug;

pub use spot::{Area, Spot, Step};

use crate::diagnostic::{Diagnostic, Result};

/// Holds what a diagram says of a move, that it is legal or what forbids it, to the rules' verdict.
fn hold_claim<F: PartialEq + Debug>(what: &str, claimed: Option<F>, verdict: Option<F>) -> Result<()> {
    if claimed == verdict {
        return Ok(());
    }
    let [claimed, verdict] = [claimed, verdict]
        .map(|fault| fault.map_or("legal".into(), |fault| format!("forbidden ({fault:?})")));
    Err(Diagnostic::new(format!("`{what}` is shown as {claimed}, but is {verdict}")))
}

fn parse_positions<T: serde::de::DeserializeOwned>(text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| Diagnostic::new(error.to_string()))
}
