//! Matches the keys of a file against its schema, and explains those that do not belong.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::entry::{Entry, unknown};
use crate::diagnostic::{Diagnostic, Diagnostics, Source, nearest};

/// The keys of one kind of file.
pub struct Schema<'k> {
    /// The full keys, such as `ground.color`. Those of one table must stand together.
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
        let known = self.keys.iter().find(|key| key.rsplit('.').next() == Some(name));
        match known.map(|key| key.rsplit_once('.')) {
            Some(None) => problem.hint(format!("move `{name}` to the top of the file, above every [table]")),
            Some(Some((home, _))) if nearest(name, names).is_none() => {
                problem.hint(format!("`{name}` belongs under a table such as {}", self.header(home)))
            }
            _ => problem,
        }
    }

    /// Every known entry of `document`. A key may have any case, `_` for `-`, and `colour` for `color`.
    pub(super) fn collect<'a>(
        &self,
        source: &Source,
        document: &'a DeTable<'a>,
        diagnostics: &Diagnostics,
    ) -> Vec<Entry<'a>> {
        let mut collector = Collector { schema: self, source, diagnostics, entries: Vec::new() };
        collector.table(document, "");
        collector.entries
    }
}

struct Collector<'a, 's> {
    schema: &'s Schema<'s>,
    source: &'s Source,
    diagnostics: &'s Diagnostics,
    entries: Vec<Entry<'a>>,
}

impl<'a> Collector<'a, '_> {
    /// `prefix` is the table's name with a closing dot, and empty at the top of the file.
    fn table(&mut self, table: &'a DeTable<'a>, prefix: &str) {
        let Self { schema, source, diagnostics, .. } = *self;
        let may_repeat = schema.lists.contains(&prefix.trim_end_matches('.'));
        for (written, value) in table.iter() {
            let name = written.get_ref().to_lowercase().replace('_', "-").replace("colour", "color");
            let path = format!("{prefix}{name}");
            if !schema.names_in(prefix).contains(&name.as_str()) {
                // Finding the nearest key is slow, so it is skipped for an error that will only be counted.
                let error = if diagnostics.is_full() {
                    Diagnostic::new("")
                } else {
                    schema.unknown_key(prefix, written.get_ref())
                };
                diagnostics.error_at(source, written.span(), error);
            } else if let Some(key) = schema.keys.iter().find(|key| **key == path) {
                if !may_repeat && self.entries.iter().any(|entry| entry.key == *key) {
                    let error = Diagnostic::new(format!("`{key}` is set twice"));
                    diagnostics.error_at(source, written.span(), error);
                }
                self.entries.push(Entry { key, value });
            } else {
                self.inner_tables(value, &path);
            }
        }
    }

    /// `value` must be the table named `path`, or a list of them where the schema allows one.
    fn inner_tables(&mut self, value: &'a Spanned<DeValue<'a>>, path: &str) {
        let prefix = format!("{path}.");
        let is_list = self.schema.lists.contains(&path);
        let header = self.schema.header(path);
        let names = self.schema.names_in(&prefix);
        let list = value.get_ref().as_array().filter(|_| is_list);
        for item in list.map_or(std::slice::from_ref(value), |list| list) {
            let error = match item.get_ref().as_table() {
                Some(table) if is_list && table.is_empty() => {
                    Diagnostic::new(format!("this {header} has no `{}`", names[0]))
                }
                Some(table) => {
                    self.table(table, &prefix);
                    continue;
                }
                None => Diagnostic::new(format!("`{path}` is a table"))
                    .hint(format!("write {header}, and under it: {}", names.join(", "))),
            };
            self.diagnostics.error_at(self.source, item.span(), error);
        }
    }
}
