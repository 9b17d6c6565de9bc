//! Holds the values with which one card fills in a template.

use std::sync::Arc;

use minijinja::Value;
use minijinja::value::Object;

use super::jinja;
use crate::geometry::{Path, Rect};
use crate::table::Cell;

/// The name by which a script can look up the record itself.
pub(super) const RECORD_NAME: &str = "_record";

/// The values of one card. Names must be in lower case, and if one is added twice, the first counts.
#[derive(Debug, Default)]
pub struct Record {
    values: Vec<(String, Value)>,
}

/// A drawing that takes the place of a rectangle.
#[derive(Debug)]
pub struct Slot {
    /// It is filled by the non-zero rule.
    pub outline: Path,
    /// The box that is scaled to fit the rectangle.
    pub bounds: Rect,
}

impl Object for Slot {}

impl Record {
    pub fn text(&mut self, name: &str, text: &str) {
        self.values.push((name.into(), text.into()));
    }

    pub fn count(&mut self, name: &str, count: usize) {
        self.values.push((name.into(), count.into()));
    }

    /// Adds a cell of a table. `place` says what an error should call it.
    pub fn cell(&mut self, name: &str, cell: &Arc<Cell>, place: impl FnOnce() -> String) {
        self.values.push((name.into(), jinja::value_of(cell, place)));
    }

    /// Adds an empty cell in a column of numbers. It prints nothing, and is less than any number.
    pub fn blank(&mut self, name: &str) {
        self.values.push((name.into(), Value::UNDEFINED));
    }

    pub fn slot(&mut self, name: &str, slot: Slot) {
        self.values.push((format!("_{name}"), Value::from_object(slot)));
    }

    /// The names that a template may use, each once.
    pub fn names(&self) -> Vec<&str> {
        let mut names: Vec<&str> = Vec::new();
        for (name, _) in &self.values {
            if !name.starts_with('_') && !names.contains(&name.as_str()) {
                names.push(name);
            }
        }
        names
    }
}

impl Object for Record {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let name = key.as_str()?;
        let find =
            |name: &str| self.values.iter().find(|(known, _)| known == name).map(|(_, value)| value.clone());
        match name {
            RECORD_NAME => Some(Value::from_dyn_object(self.clone())),
            _ => find(name).or_else(|| find(&name.to_lowercase())),
        }
    }
}
