//! Makes one edition of a kit: its `[vars]`, the values that `--set` gives, and its texts in one language.

use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::KitFile;
use crate::diagnostic::{Diagnostic, Diagnostics, NOT_IN_XML, Result, Source, nearest, quoted};
use crate::table::{Cell, Names, is_name, name_of};
use crate::template::Record;
use crate::toml_file::Entry;
use crate::world::{Decoding, MEGABYTE, World};

const MOST_VARIABLES: usize = 200;
const LONGEST_VALUE: usize = 2000;
/// Each card has its own value for these.
const TAKEN_NAMES: [&str; 3] = ["name", "number", "total"];

#[derive(Debug, Clone)]
pub struct Variable {
    name: String,
    value: Arc<Cell>,
    is_from_flag: bool,
    /// Whether the kit knows its name. Clones share this.
    is_known: Arc<AtomicBool>,
}

/// What the command line says of an edition.
#[derive(Debug, Clone, Default)]
pub struct Edition {
    pub variables: Vec<Variable>,
    /// The language's tag, if one was asked for.
    pub language: Option<String>,
}

impl Variable {
    fn new(written_name: &str, value: &str, is_from_flag: bool) -> Result<Self> {
        let name = name_of(written_name);
        if !is_name(&name) || TAKEN_NAMES.contains(&name.as_str()) {
            let error = Diagnostic::new(format!("{} cannot be the name of a variable", quoted(written_name)));
            return Err(error.hint("start it with a letter, and do not call it name, number or total"));
        }
        let is_unprintable =
            |sign: char| NOT_IN_XML.contains(&sign) || sign.is_control() && !sign.is_whitespace();
        if value.chars().count() > LONGEST_VALUE || value.contains(is_unprintable) {
            let error = Diagnostic::new(format!("the value of `{name}` cannot be printed"));
            return Err(error.hint(format!("write up to {LONGEST_VALUE} characters, without control codes")));
        }
        Ok(Self { name, value: Cell::typed(value).into(), is_from_flag, is_known: Arc::default() })
    }

    /// Reads `[vars]`. An error has its place in `source`.
    pub fn read_all(source: &Source, entry: Entry) -> Result<Vec<Self>> {
        let table = entry.value.get_ref().as_table().filter(|table| table.len() <= MOST_VARIABLES);
        let table = table.ok_or_else(|| entry.needs(&format!("a table of up to {MOST_VARIABLES} values")))?;
        let mut variables: Vec<Self> = Vec::new();
        for (name, value) in table {
            let read = || {
                let plain = value.get_ref();
                if plain.is_table() || plain.is_array() {
                    return Err(entry.needs("text, numbers, true or false"));
                }
                // A number prints as it is typed, so that 1.10 is not 1.1.
                let variable =
                    Self::new(name.get_ref(), plain.as_str().unwrap_or(&source.text[value.span()]), false)?;
                if variables.iter().any(|known| known.name == variable.name) {
                    return Err(Diagnostic::new(format!("`{}` is set twice", variable.name)));
                }
                Ok(variable)
            };
            variables.push(read().map_err(|error| source.locate(name.span(), error))?);
        }
        Ok(variables)
    }
}

impl FromStr for Variable {
    type Err = Diagnostic;

    fn from_str(setting: &str) -> Result<Self> {
        let no_value =
            || Diagnostic::new("this has no `=`").hint("write it as --set edition=\"Second printing\"");
        let (name, value) = setting.split_once('=').ok_or_else(no_value)?;
        Self::new(name, value, true)
    }
}

impl Edition {
    /// The language's tag and then its first part alone, as a name or a file's name may end in them.
    fn tags(&self) -> Vec<&str> {
        let mut tags = Vec::from_iter(
            self.language.iter().flat_map(|tag| [&**tag, tag.split('-').next().unwrap_or(tag)]),
        );
        tags.dedup();
        tags
    }

    /// What a translated name ends in, such as `_de`.
    pub(super) fn suffixes(&self) -> Vec<String> {
        self.tags().into_iter().map(|tag| format!("_{}", name_of(tag))).collect()
    }

    /// Adds the variables, as far as `record` does not have their names already.
    pub fn add_to(&self, record: &mut Record) {
        for Variable { name, value, .. } in &self.variables {
            record.cell(name, value, || format!("`{name}`"));
        }
    }

    /// The variables as a booklet asks for them.
    pub fn placeholders(&self) -> impl Iterator<Item = (String, String)> {
        let spellings = |it: &Variable| {
            [it.name.clone(), it.name.replace('_', "-")].map(|name| (name, it.value.text.clone()))
        };
        self.variables.iter().flat_map(spellings)
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.variables.iter().any(|variable| variable.name == name)
    }

    /// The names that `--set` gives values to.
    pub(super) fn set_names(&self) -> impl Iterator<Item = &str> {
        self.variables.iter().filter(|variable| variable.is_from_flag).map(|variable| &*variable.name)
    }

    /// Notes the names that a template uses.
    pub(super) fn note_use(&self, names: &Names) {
        for variable in
            self.variables.iter().filter(|variable| names.all().any(|name| *name == variable.name))
        {
            variable.is_known.store(true, Ordering::Relaxed);
        }
    }

    /// Refuses a name in `--set` that nothing uses, since a misspelt one would print the wrong edition.
    pub fn refuse_unused(&self) -> Result<()> {
        let (known, unknown): (Vec<_>, Vec<_>) =
            self.variables.iter().partition(|it| !it.is_from_flag || it.is_known.load(Ordering::Relaxed));
        let Some(Variable { name, .. }) = unknown.first() else { return Ok(()) };
        let hint = match nearest(name, known.iter().map(|variable| &*variable.name)) {
            Some(guess) => format!("did you mean `{guess}`?"),
            None => format!("write {{{{ {name} }}}} in a template, or {{{name}}} in the booklet"),
        };
        Err(Diagnostic::new(format!("--set gives a value to `{name}`, which nothing in this kit uses"))
            .hint(hint))
    }
}

impl KitFile {
    /// Turns the kit into the edition that is `asked` for.
    pub fn take_edition(
        &mut self,
        world: &dyn World,
        asked: &Edition,
        diagnostics: &Diagnostics,
    ) -> Result<()> {
        self.edition.language = asked.language.clone();
        self.translate_booklet(world, diagnostics)?;
        let own = std::mem::take(&mut self.edition.variables);
        let mut variables: Vec<Variable> = asked.variables.iter().rev().cloned().collect();
        for variable in &variables {
            let in_braces = |text: &Source| {
                let mut names = text.text.split('{').skip(1).filter_map(|rest| rest.split_once('}'));
                names.any(|(name, _)| name_of(name) == variable.name)
            };
            let is_known = variable.name == "title"
                || own.iter().any(|known| known.name == variable.name)
                || self.booklet().any(in_braces);
            variable.is_known.store(is_known, Ordering::Relaxed);
        }
        for suffix in asked.suffixes() {
            let translated = |it: &Variable| {
                Some(Variable { name: it.name.strip_suffix(&suffix)?.to_owned(), ..it.clone() })
            };
            variables.extend(own.iter().filter_map(translated));
        }
        // Of two variables with one name, the first counts.
        for variable in variables.into_iter().chain(own) {
            if !self.edition.has(&variable.name) {
                self.edition.variables.push(variable);
            }
        }
        if let Some(title) =
            self.edition.variables.iter().find(|it| it.name == "title" && !it.value.is_empty())
        {
            self.title = Some(Vec::from_iter(title.value.text.split_whitespace()).join(" "));
        }
        Ok(())
    }

    /// Puts `rules.de.md` in the place of `rules.md`.
    fn translate_booklet(&mut self, world: &dyn World, diagnostics: &Diagnostics) -> Result<()> {
        let tags = self.edition.tags();
        for text in self.booklet_text.iter_mut().chain(&mut self.booklet_chapters) {
            let extension = text.path.extension().unwrap_or_default().display();
            let paths: Vec<PathBuf> =
                tags.iter().map(|tag| text.path.with_extension(format!("{tag}.{extension}"))).collect();
            if let Some(path) = paths.iter().find(|path| world.exists(path)) {
                *text = world.decoded(path, MEGABYTE, Decoding::by_key(self.booklet_encoding))?;
            } else if let Some(name) = paths.last().and_then(|path| path.file_name()) {
                diagnostics.note(format!("There is no {}, so that text is not translated.", name.display()));
            }
        }
        Ok(())
    }
}
