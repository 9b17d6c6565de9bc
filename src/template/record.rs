//! What one card gives its template.

use std::sync::Arc;

use minijinja::Value;
use minijinja::value::Object;

use crate::geometry::{Path, Rect};

/// The name under which a record gives itself.
pub(super) const ITSELF: &str = "_record";

/// Names are in lower case. Of two that are the same, the first counts.
#[derive(Debug, Default)]
pub struct Record {
    values: Vec<(String, Value)>,
    /// Fractions as they were typed, so that 2.50 prints so.
    typed: Vec<(f64, String)>,
}

/// A drawing that takes the place of a rectangle.
#[derive(Debug)]
pub struct Slot {
    /// Filled by the non-zero rule.
    pub outline: Path,
    /// What is fitted to the rectangle.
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

    pub fn number(&mut self, name: &str, number: f64, typed: &str) {
        let whole = typed.parse::<i64>().ok().map(Value::from);
        self.typed.extend(whole.is_none().then(|| (number, typed.into())));
        self.values.push((name.into(), whole.unwrap_or(number.into())));
    }

    /// A number that is not there: it prints nothing, and is less than any other.
    pub fn blank(&mut self, name: &str) {
        self.values.push((name.into(), Value::UNDEFINED));
    }

    pub fn slot(&mut self, name: &str, slot: Slot) {
        self.values.push((format!("_{name}"), Value::from_object(slot)));
    }

    pub fn names(&self) -> Vec<&str> {
        let mut names: Vec<&str> = Vec::new();
        for (name, _) in self.values.iter().filter(|(name, _)| !name.starts_with('_')) {
            names.extend((!names.contains(&name.as_str())).then_some(name.as_str()));
        }
        names
    }

    pub(super) fn as_typed(&self, number: f64) -> Option<&str> {
        self.typed.iter().find(|(known, _)| *known == number).map(|(_, typed)| typed.as_str())
    }
}

impl Object for Record {
    fn get_value(self: &Arc<Self>, key: &Value) -> Option<Value> {
        let name = key.as_str()?;
        let find =
            |name: &str| self.values.iter().find(|(known, _)| known == name).map(|(_, value)| value.clone());
        match name {
            ITSELF => Some(Value::from_dyn_object(self.clone())),
            _ => find(name).or_else(|| find(&name.to_lowercase())),
        }
    }
}
