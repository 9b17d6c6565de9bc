//! SVG templates. One is compiled into parts of MiniJinja, and each part is drawn once for each way it is filled.

mod bindings;
mod flow;
mod jinja;
mod lettering;
mod lines;
mod markdown;
mod parts;
mod record;
mod script;
mod setting;
mod signs;
mod start_tag;
mod style;
#[cfg(test)]
mod tests;
mod values;
mod writer;

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, OnceLock};

use minijinja::{Environment, Value};

use self::flow::Flow;
pub use self::jinja::Phrase;
pub use self::markdown::Icons;
use self::parts::Compiled;
pub use self::record::{Record, Slot};
use self::script::Script;
use self::setting::Setter;
use crate::checksum::{Md5, md5};
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::frame::Frame;
use crate::geometry::{Mm, Point, Size};
use crate::hash::{Cache, Digest};
use crate::svg::{Parsed, Reader, Unparsed, physical_size, xml};

/// Artwork further than this outside the page is left out. It is more than any bleed.
const REACH: Mm = Mm(15.0);

pub struct Template {
    pub source: Source,
    /// With 96 pixels to the inch, unless it has a size of its own.
    pub page: Size,
    pub own_size: Option<Size>,
    environment: Environment<'static>,
    parts: Vec<Part>,
    /// By id: what a part may refer to.
    definitions: HashMap<String, Script>,
    flows: Vec<Flow>,
    trees: Cache<Digest, Result<Arc<Parsed>>>,
    frames: Cache<Digest, Result<(Md5, Arc<Frame>)>>,
    /// Once a limit is passed, no more cards are tried.
    runaway: OnceLock<Diagnostic>,
}

/// A run of objects, as a document without its end.
struct Part {
    script: Script,
    /// By the bits of the scale, if nothing in it or that it refers to changes.
    fixed: Cache<u64, (Md5, Arc<Frame>)>,
    is_fixed: bool,
}

/// What all the cards that are drawn together have in common.
#[derive(Clone, Copy)]
pub struct Studio<'a> {
    pub reader: &'a Reader<'a>,
    pub icons: &'a Icons,
    pub scale: f64,
}

impl Template {
    /// `slots` name the rectangles that a record's drawings take the place of.
    pub fn new(reader: &Reader, source: Source, slots: &[&str]) -> Result<Self, Vec<Diagnostic>> {
        let document = xml::parse(&source).map_err(|error| vec![error])?;
        reader.warn_of_unprinted(&source, &document, &["flowRoot"]);
        let own_size = physical_size(document.root_element());
        let Compiled { page, mut scripts, mut definitions, flows } =
            parts::compile(reader, &source, &document, slots)?;
        drop(document);
        let mut environment = jinja::environment();
        let all = scripts.iter_mut().chain(definitions.values_mut());
        let mut faults: Vec<_> = all
            .zip(0..)
            .filter_map(|(it, number)| it.add_to(&mut environment, number, &source).err())
            .collect();
        if !faults.is_empty() {
            faults.sort_by_key(|fault| fault.place.as_ref().map(|place| (place.line, place.column)));
            faults.dedup();
            return Err(faults);
        }
        let part = |script: Script| {
            let is_fixed =
                with_definitions(&script, &definitions, |it| it.fixed().map(Into::into).ok_or(())).is_ok();
            Part { script, fixed: Cache::default(), is_fixed }
        };
        let parts = scripts.into_iter().map(part).collect();
        let page = own_size.unwrap_or(page);
        let (trees, frames, runaway) = Default::default();
        Ok(Self { source, page, own_size, environment, parts, definitions, flows, trees, frames, runaway })
    }

    /// Whether it has a placeholder, a binding or a slot.
    pub fn varies(&self) -> bool {
        self.parts.iter().any(|part| !part.is_fixed)
    }

    /// An error for each name that it uses and that is not `known`, at the first place that has it.
    pub fn unknown_names(&self, known: &[&str], fault: impl Fn(&str) -> Diagnostic) -> Vec<Diagnostic> {
        let scripts = self.parts.iter().map(|part| &part.script).chain(self.definitions.values());
        let mut used: Vec<_> = scripts.flat_map(|script| script.names(&self.environment)).collect();
        used.retain(|(name, _)| !known.contains(&&*name.to_lowercase()));
        used.sort_by_key(|(name, span)| (span.start, name.clone()));
        let mut told = BTreeSet::new();
        used.retain(|(name, _)| told.insert(name.to_lowercase()));
        used.into_iter().map(|(name, span)| self.source.locate(span, fault(&name))).collect()
    }

    pub fn fill(&self, record: &Arc<Record>, studio: Studio) -> Result<(Md5, Frame), Vec<Diagnostic>> {
        let mut frame = Frame::new(self.page.scaled(studio.scale));
        let mut checksums = Vec::new();
        let context = Value::from_dyn_object(record.clone());
        let mut faults = Vec::new();
        for part in &self.parts {
            if let Some(runaway) = self.runaway.get() {
                return Err(vec![runaway.clone()]);
            }
            let fixed = part.is_fixed.then(|| part.fixed.known(&studio.scale.to_bits())).flatten();
            match fixed.map_or_else(|| self.draw(part, &context, studio), Ok) {
                Ok((_, drawn)) if drawn.items.is_empty() => {}
                Ok((checksum, drawn)) => {
                    checksums.push(checksum);
                    frame.place(drawn, Point::ORIGIN);
                }
                Err(fault) => {
                    if fault.message.contains("expands") {
                        self.runaway.get_or_init(|| fault.clone());
                    }
                    faults.extend((!faults.contains(&fault)).then_some(fault));
                }
            }
        }
        if faults.is_empty() { Ok((md5([checksums.as_flattened()]), frame)) } else { Err(faults) }
    }

    fn draw(&self, part: &Part, context: &Value, studio: Studio) -> Result<(Md5, Arc<Frame>)> {
        let fill = |script: &Script| script.fill(&self.environment, context, &self.source);
        let filled = with_definitions(&part.script, &self.definitions, fill)?;
        let icons = studio.icons.folder().filter(|_| filled.contains(signs::ICON));
        let folder = icons.unwrap_or("".as_ref()).as_os_str().as_encoded_bytes();
        let inputs = [filled.as_bytes(), &studio.scale.to_le_bytes(), folder];
        let (checksum, frame) = self
            .frames
            .get(Digest::of(inputs), || Ok((md5(inputs), self.draw_filled(&filled, studio)?.shared())))?;
        if part.is_fixed && icons.is_none() {
            part.fixed.get(studio.scale.to_bits(), || (checksum, frame.clone()));
        }
        Ok((checksum, frame))
    }

    fn draw_filled(&self, filled: &str, studio: Studio) -> Result<Frame> {
        let reader = studio.reader;
        let window = self.page.scaled(studio.scale).rect().grown(REACH);
        let parse = |text: &str| reader.parse(text, &self.source.path).map_err(|fault| self.locate(fault));
        let setter = Setter::new(filled, &self.flows, &self.source, studio);
        let drawn = match setter.document() {
            None => reader.draw(&parse(filled)?, studio.scale, window, None),
            Some(document) => {
                let parsed = self.trees.get(Digest::of(&document), || parse(&document).map(Arc::new))?;
                match setter.outlined(&parsed)? {
                    Some(outlined) => reader.draw(&parse(&outlined)?, studio.scale, window, None),
                    None => reader.draw(&parsed, studio.scale, window, Some(&|text| setter.set(text))),
                }
            }
        };
        drawn.map_err(|fault| fault.in_file(&self.source.path))
    }

    fn locate(&self, Unparsed { cause, href }: Unparsed) -> Diagnostic {
        match href.and_then(|href| href.rsplit_once(signs::WRITTEN_AT)?.1.parse::<usize>().ok()) {
            Some(at) => self.source.locate(at..at + 4, cause),
            None => cause.in_file(&self.source.path),
        }
    }
}

/// The document of one part: itself, and all that it refers to once it is filled in.
fn with_definitions<E>(
    part: &Script,
    definitions: &HashMap<String, Script>,
    fill: impl Fn(&Script) -> Result<String, E>,
) -> Result<String, E> {
    let mut text = fill(part)? + "<defs>";
    let mut added = BTreeSet::new();
    let mut read = 0;
    while read < text.len() {
        let ids = signs::references(&text[read..]).filter_map(|id| definitions.get_key_value(id));
        let wanted: Vec<&Script> =
            ids.filter(|(id, _)| added.insert(*id)).map(|(_, script)| script).collect();
        read = text.len();
        for script in wanted {
            text += &fill(script)?;
        }
    }
    Ok(text + "</defs></svg>")
}
