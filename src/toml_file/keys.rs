//! Finds a file's keys among those that its kind may have.

use toml::de::DeTable;

use super::entry::{Entry, unknown};
use crate::diagnostic::{Diagnostic, Problems, nearest};

/// The keys of one kind of file.
pub struct Schema<'k> {
    /// In full, as `ground.color`, with those of one table together.
    pub keys: &'k [&'static str],
    /// The tables that may come many times, as `[[name]]`.
    pub lists: &'static [&'static str],
}

impl Schema<'_> {
    /// The names that a table may hold. `table` is empty, or ends in a dot.
    fn names_in(&self, table: &str) -> Vec<&'static str> {
        let mut names: Vec<_> =
            self.keys.iter().filter_map(|key| key.strip_prefix(table)?.split('.').next()).collect();
        names.dedup();
        names
    }

    fn header(&self, table: &str) -> String {
        if self.lists.contains(&table) { format!("[[{table}]]") } else { format!("[{table}]") }
    }

    fn unknown_key(&self, table: &str, name: &str) -> Diagnostic {
        let names = self.names_in(table);
        let problem = unknown("key", name, &names);
        // In TOML, a key belongs to the last [table] above it, which is easily overlooked.
        let home = self.keys.iter().find(|key| key.rsplit('.').next() == Some(name));
        match home.map(|key| key.rsplit_once('.')) {
            Some(None) => problem.hint(format!("move `{name}` to the top of the file, above every [table]")),
            Some(Some((home, _))) if nearest(name, names).is_none() => {
                problem.hint(format!("`{name}` belongs under a table such as {}", self.header(home)))
            }
            _ => problem,
        }
    }

    /// Adds every known entry under `table`, which is named `prefix`. Keys ignore case, and `_` is `-`.
    pub(super) fn collect<'a>(
        &self,
        table: &'a DeTable<'a>,
        prefix: &str,
        entries: &mut Vec<Entry<'a>>,
        problems: &mut Problems,
    ) {
        let in_list = self.lists.contains(&prefix.trim_end_matches('.'));
        for (written, value) in table {
            let name = written.get_ref().to_lowercase().replace('_', "-").replace("colour", "color");
            let path = format!("{prefix}{name}");
            if !self.names_in(prefix).contains(&name.as_str()) {
                // Finding the nearest key is slow enough to matter in a file full of wrong ones.
                let problem = if problems.is_full() {
                    Diagnostic::new("")
                } else {
                    self.unknown_key(prefix, written.get_ref())
                };
                problems.add(written.span(), problem);
            } else if let Some(key) = self.keys.iter().find(|key| **key == path) {
                if !in_list && entries.iter().any(|entry| entry.key == *key) {
                    problems.add(written.span(), Diagnostic::new(format!("`{key}` is set twice")));
                }
                entries.push(Entry { key, value });
            } else {
                let inner = format!("{path}.");
                let is_list = self.lists.contains(&path.as_str());
                let header = self.header(&path);
                let names = self.names_in(&inner);
                let list = value.get_ref().as_array().filter(|_| is_list);
                for item in list.map_or(std::slice::from_ref(value), |list| list) {
                    match item.get_ref().as_table() {
                        Some(table) if is_list && table.is_empty() => {
                            let message = format!("this {header} has no `{}`", names[0]);
                            problems.add(item.span(), Diagnostic::new(message));
                        }
                        Some(table) => self.collect(table, &inner, entries, problems),
                        None => {
                            let hint = format!("write {header}, and under it: {}", names.join(", "));
                            problems
                                .add(item.span(), Diagnostic::new(format!("`{path}` is a table")).hint(hint));
                        }
                    }
                }
            }
        }
    }
}
