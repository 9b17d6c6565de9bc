//! From a kit's name or file to a verified kit.

use std::path::Path;

use super::read::{self, Draft};
use super::tables::Tables;
use super::{Kit, Report, Violation, vision};
use crate::diagnostic::Source;
use crate::diagnostic::{Diagnostic, Result};
use crate::table;
use crate::world::World;

const BUILT_IN: [(&str, &str); 3] = [
    ("small", include_str!("../../../templates/kits/small.toml")),
    ("large", include_str!("../../../templates/kits/large.toml")),
    ("nine", include_str!("../../../templates/kits/nine.toml")),
];

#[derive(Debug)]
pub struct Loaded {
    pub kit: Kit,
    pub warnings: Vec<Diagnostic>,
}

/// Why there is no kit. Neither list is empty.
#[derive(Debug)]
pub enum Refusal {
    /// The tables break the rules.
    Faulty(Vec<Violation>),
    /// The file, or one that it names, cannot be understood.
    Unreadable(Vec<Diagnostic>),
}

/// A kit that could be read, whether or not its tables keep the rules.
#[derive(Debug)]
pub struct Examined {
    pub report: Report,
    pub warnings: Vec<Diagnostic>,
    /// There if no rule but `inverse` is broken.
    kit: Option<Kit>,
}

/// A built-in set by its name, a kit file, a spreadsheet or pasted tables.
pub fn load(world: &dyn World, name: &Path, allow_unpaired: bool) -> Result<Loaded, Refusal> {
    let Examined { report, mut warnings, kit } = examine(world, name).map_err(Refusal::Unreadable)?;
    let faults = report.faults;
    match kit {
        Some(kit) if allow_unpaired || faults.is_empty() => {
            warnings.extend(faults.into_iter().map(|unpaired| Diagnostic {
                hint: None,
                place: None,
                ..unpaired.diagnostic
            }));
            Ok(Loaded { kit, warnings })
        }
        _ => Err(Refusal::Faulty(faults)),
    }
}

pub fn examine(world: &dyn World, name: &Path) -> Result<Examined, Vec<Diagnostic>> {
    examine_text(world, open(world, name).map_err(|error| vec![error])?)
}

pub(super) fn examine_text(world: &dyn World, source: Source) -> Result<Examined, Vec<Diagnostic>> {
    let (source, draft) = read::draft(world, source)?;
    verify(draft, &source).map_err(|error| vec![error])
}

fn verify(draft: Draft, source: &Source) -> Result<Examined> {
    let Draft { decks, field, field_span, style, assets, mut warnings } = draft;
    let tables = Tables::new(decks, source)?;
    let report = Report::new(&tables, source);
    warnings.extend(tables.warnings);
    warnings.extend(vision::warnings(&style).into_iter().map(|warning| warning.in_file(&source.path)));
    let Some(decks) = report.sound.iter().cloned().collect::<Option<Vec<_>>>() else {
        return Ok(Examined { report, warnings, kit: None });
    };
    let at_field = |found| source.locate(field_span.clone(), found);
    let field = field.complete(decks.len(), tables.values).map_err(at_field)?;
    let (_, value_lines) = field.suit_and_value_lines();
    if value_lines < field.values {
        let (_, lines) = field.values_on.arrange("columns", "rows");
        let message = format!("the field has no cells for the values above {value_lines}");
        warnings.push(at_field(Diagnostic::new(message).hint(format!("give it {} {lines}", field.values))));
    }
    Ok(Examined { report, warnings, kit: Some(Kit { decks, field, style, assets }) })
}

/// Whether `name` is a built-in set's, which no file or folder of that name hides.
pub fn is_built_in(name: &Path) -> bool {
    built_in(name).is_some()
}

fn built_in(name: &Path) -> Option<Source> {
    let (name, text) = BUILT_IN.iter().find(|(known, _)| name.as_os_str().eq_ignore_ascii_case(known))?;
    Some(Source { path: format!("templates/kits/{name}.toml").into(), text: (*text).to_owned() })
}

fn open(world: &dyn World, name: &Path) -> Result<Source> {
    if let Some(source) = built_in(name) {
        return Ok(source);
    }
    if name.extension().is_none() && name.components().count() <= 1 && !world.exists(name) {
        let mut unknown = Diagnostic::unknown("kit", &name.to_string_lossy(), BUILT_IN.map(|(name, _)| name));
        unknown.hint = unknown.hint.map(|hint| hint + ", or a .toml, .csv, .xlsx, .ods or .txt file");
        return Err(unknown);
    }
    if table::is_workbook(name) { table::transcript(world, name) } else { world.text(name) }
}

/// A kit file to edit: every setting in a comment, and the tables of the small set.
pub fn starter() -> String {
    let (_, small) = BUILT_IN[0];
    let tables = &small[small.find("[[decks]]").unwrap_or(0)..];
    format!("{}\n{tables}", include_str!("../../../templates/kits/starter.toml.in"))
}
