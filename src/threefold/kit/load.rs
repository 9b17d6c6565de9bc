//! Verifies the tables that were read from a file, and makes a kit of them. It also holds the built-in sets.

use std::path::Path;

use super::read::{self, Draft};
use super::tables::Tables;
use super::{KEYS, Kit, Report, Style, Violation, vision};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Source};
use crate::own_cards::KitFile;
use crate::toml_file::{self, Entry, Schema};
use crate::world::World;

const BUILT_IN: [(&str, &str); 3] = [
    ("small", include_str!("../../../templates/kits/small.toml")),
    ("large", include_str!("../../../templates/kits/large.toml")),
    ("nine", include_str!("../../../templates/kits/nine.toml")),
];

/// A kit that could be read, whether or not its tables keep the rules.
#[derive(Debug)]
pub struct Examined {
    pub report: Report,
    /// The kit, if its tables break no rule other than `inverse`.
    kit: Option<Kit>,
}

impl Examined {
    /// Returns the kit if it keeps the rules. With `allow_unpaired`, a deck without its inverse is only a
    /// warning.
    pub fn verified(self, allow_unpaired: bool, diagnostics: &Diagnostics) -> Result<Kit, Vec<Violation>> {
        let violations = self.report.violations;
        let Some(kit) = self.kit.filter(|_| allow_unpaired || violations.is_empty()) else {
            return Err(violations);
        };
        for unpaired in violations {
            diagnostics.warn(Diagnostic { hint: None, place: None, ..unpaired.diagnostic });
        }
        Ok(kit)
    }
}

/// Examines a kit file. `entries` are its entries whose keys are among [`KEYS`].
pub fn from_kit_file(
    world: &dyn World,
    file: KitFile,
    entries: Vec<Entry>,
    diagnostics: &Diagnostics,
) -> Result<Examined> {
    let draft = read::kit_file(world, &file, entries, diagnostics);
    diagnostics.stop_on_errors()?;
    examine(draft, &file.source, diagnostics)
}

/// Examines a spreadsheet or pasted text, which holds nothing but tables.
pub fn from_tables(source: &Source, diagnostics: &Diagnostics) -> Result<Examined> {
    let draft = Draft { decks: read::tables(source, diagnostics)?, ..Draft::default() };
    diagnostics.stop_on_errors()?;
    examine(draft, source, diagnostics)
}

fn examine(draft: Draft, source: &Source, diagnostics: &Diagnostics) -> Result<Examined> {
    let Draft { decks, field, field_span, style, assets } = draft;
    let tables = Tables::new(decks, source, diagnostics)?;
    let report = Report::new(&tables, source);
    diagnostics.warn_all(vision::warnings(&style).into_iter().map(|warning| warning.in_file(&source.path)));
    let Some(decks) = report.valid_decks.iter().cloned().collect::<Option<Vec<_>>>() else {
        return Ok(Examined { report, kit: None });
    };
    let at_field = |diagnostic| source.locate(field_span.clone(), diagnostic);
    let field = field.complete(decks.len(), tables.values).map_err(at_field)?;
    let (_, value_lines) = field.suit_and_value_lines();
    if value_lines < field.values {
        let (_, lines) = field.values_on.swap_if_turned("columns", "rows");
        let message = format!("the field has no cells for the values above {value_lines}");
        diagnostics
            .warn(at_field(Diagnostic::new(message).hint(format!("give it {} {lines}", field.values))));
    }
    Ok(Examined { report, kit: Some(Kit { decks, field, style, assets }) })
}

pub fn built_in_names() -> [&'static str; 3] {
    BUILT_IN.map(|(name, _)| name)
}

/// The kit file of the built-in set with this name.
pub fn built_in(name: &Path) -> Option<Source> {
    let (name, text) = BUILT_IN.iter().find(|(known, _)| name.as_os_str().eq_ignore_ascii_case(known))?;
    Some(Source { path: format!("templates/kits/{name}.toml").into(), text: (*text).to_owned() })
}

impl Kit {
    /// The tables and the field of a built-in set, in any style. The booklet shows them beside a user's kit.
    pub fn built_in(name: &str, style: Style) -> Self {
        const VALID: &str = "the built-in sets are sound";
        let diagnostics = &Diagnostics::default();
        let source = &built_in(name.as_ref()).expect(VALID);
        let document = toml_file::parse(source).expect(VALID);
        let schema = Schema { keys: &[&["format"], &KEYS[..]].concat(), lists: &["decks"] };
        let mut draft = Draft { style, ..Draft::default() };
        for entry in schema.entries(source, &document, diagnostics) {
            draft.read_tables_or_field(source, entry, diagnostics).expect(VALID);
        }
        examine(draft, source, diagnostics).ok().and_then(|examined| examined.kit).expect(VALID)
    }
}

/// A kit file to edit: every setting in a comment, and the tables of the small set.
pub fn starter() -> String {
    let (_, small) = BUILT_IN[0];
    let tables = &small[small.find("[[decks]]").unwrap_or(0)..];
    format!("{}\n{tables}", include_str!("../../../templates/kits/starter.toml.in"))
}
