//! Fills in SVG templates, and draws them.
//!
//! A template is compiled once into *parts*. A part is a run of objects that never change, or one object
//! that does, and is a MiniJinja script that gives a small SVG document. Each part is drawn once for each
//! text that it fills to, so cards share what they have in common.
//!
//! The words of a text are set aside, and usvg gets a *probe*: the same `<text>` with short tags in their
//! place. That tells trikit each span's style, and is the same for many cards, so it is parsed only once.
//! A text that has to be wrapped, or that may hold icons, is a *flow*.

mod bindings;
mod cut;
mod flow;
mod icons;
mod jinja;
mod keywords;
mod lines;
mod markdown;
mod parts;
mod record;
mod room;
mod script;
mod shapes;
mod signs;
mod start_tag;
mod style;
#[cfg(test)]
mod tests;
mod text_object;
mod typesetting;
mod unwrapped;
mod values;
mod writer;

use std::collections::{BTreeSet, HashMap};
use std::sync::{Arc, OnceLock};

use minijinja::{Environment, Value};

pub use self::cut::Cut;
use self::flow::Flow;
pub use self::icons::Icons;
pub use self::jinja::Phrase;
use self::parts::Compiled;
pub use self::record::{Record, Slot};
use self::script::Script;
use self::typesetting::{TextSetter, crossing_outline};
use self::unwrapped::Unwrapped;
use crate::checksum::{Md5, md5};
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Source};
use crate::frame::Frame;
use crate::geometry::{Mm, Point, Rect, Shape, Size, Transform};
use crate::hash::{Cache, Digest};
use crate::svg::{ParseError, Parsed, Reader, Typesetter, marks, physical_size, xml};

/// Artwork that lies further outside the page than this is left out. It is more than any bleed.
const OVERHANG: Mm = Mm(15.0);

pub struct Template {
    pub source: Source,
    /// The size of its page: `own_size` if it has one, and otherwise its size at 96 pixels to the inch.
    pub page: Size,
    /// The size of its page, if the file gives that in physical units.
    pub own_size: Option<Size>,
    /// Only [`Template::with_cut`] looks for one.
    pub cut: Option<Cut>,
    environment: Environment<'static>,
    parts: Vec<Part>,
    /// The elements that a part may refer to, by their ids.
    definitions: HashMap<String, Script>,
    flows: Vec<Flow>,
    /// What is wrong with the file as a whole, and so with every card.
    misprints: Vec<Diagnostic>,
    /// The documents with probes that usvg has resolved, by their text.
    probed_trees: Cache<Digest, Result<Arc<Parsed>>>,
    /// The parts that have been drawn, by all that went into drawing them.
    drawn_parts: Cache<Digest, Result<Drawn>>,
    /// The error of the first card that passed a limit on expansion. After that, no more cards are tried.
    runaway: OnceLock<Diagnostic>,
}

/// A run of objects, as an SVG document without its definitions and its closing tag.
struct Part {
    script: Script,
    /// Whether neither it nor anything that it refers to varies from card to card.
    is_fixed: bool,
    /// For a fixed part, its drawing at each scale and for each size of card. This spares filling it in.
    fixed_drawings: Cache<Digest, Drawn>,
}

/// A card's face, or one part of it.
#[derive(Clone)]
pub struct Drawn {
    /// It is the same for cards that fill the template in the same way. It ends up in the manifest, so the
    /// text that a part fills to must not change between releases.
    pub checksum: Md5,
    pub frame: Arc<Frame>,
    pub misprints: Vec<Diagnostic>,
}

/// What a template needs, beside a record, to be filled in and drawn.
#[derive(Clone, Copy)]
pub struct FillContext<'a> {
    pub reader: &'a Reader<'a>,
    pub icons: &'a Icons,
    pub scale: f64,
    /// The box round the cut card, on the scaled page.
    pub cut: Rect,
    pub shape: &'a Shape,
}

impl Template {
    /// Compiles a template. `slots` are the names of the rectangles that a record's drawings replace.
    pub fn new(reader: &Reader, source: Source, slots: &[&str]) -> Result<Self, Vec<Diagnostic>> {
        let diagnostics = Diagnostics::default();
        let template = diagnostics.report(Self::compile(reader, source, slots, &diagnostics));
        template.ok_or_else(|| diagnostics.errors())
    }

    fn compile(reader: &Reader, source: Source, slots: &[&str], diagnostics: &Diagnostics) -> Result<Self> {
        let document = xml::parse(&source)?;
        let misprints = reader.page_misprints(&source, &document);
        let own_size = physical_size(document.root_element());
        let Compiled { page, mut scripts, mut definitions, flows } =
            parts::compile(reader, &source, &document, slots, diagnostics)?;
        drop(document);

        let mut environment = jinja::environment();
        for (number, script) in scripts.iter_mut().chain(definitions.values_mut()).enumerate() {
            diagnostics.report(script.add_to(&mut environment, number, &source));
        }
        diagnostics.stop_on_errors()?;
        Ok(Self {
            source,
            page: own_size.unwrap_or(page),
            own_size,
            cut: None,
            environment,
            parts: scripts.into_iter().map(|script| Part::new(script, &definitions)).collect(),
            definitions,
            flows,
            misprints,
            probed_trees: Cache::default(),
            drawn_parts: Cache::default(),
            runaway: OnceLock::new(),
        })
    }

    /// Whether it has a placeholder, a binding or a slot.
    pub fn varies(&self) -> bool {
        self.parts.iter().any(|part| !part.is_fixed)
    }

    /// An error for each name that it uses and that is not `known`, at the first place that has it.
    pub fn unknown_names(&self, known: &[&str], error: impl Fn(&str) -> Diagnostic) -> Vec<Diagnostic> {
        let scripts = self.parts.iter().map(|part| &part.script).chain(self.definitions.values());
        let mut used: Vec<_> = scripts.flat_map(Script::names).collect();
        used.retain(|(name, _)| !known.contains(&&*name.to_lowercase()));
        used.sort_by_key(|(name, range)| (range.start, name.clone()));
        let mut reported = BTreeSet::new();
        used.retain(|(name, _)| reported.insert(name.to_lowercase()));
        used.into_iter().map(|(name, range)| self.source.locate(range, error(&name))).collect()
    }

    /// Draws one card.
    pub fn fill(&self, record: &Arc<Record>, context: FillContext) -> Result<Drawn, Vec<Diagnostic>> {
        let record = Value::from_dyn_object(record.clone());
        let FillContext { scale, cut, shape, .. } = context;
        let sizing = Digest::of((scale.to_bits(), shape.name())).with_floats(cut.size().into());
        let sizing = sizing.with_floats([cut.x.0, cut.y.0]);
        let mut frame = Frame::new(self.page.scaled(scale));
        let mut checksums = Vec::new();
        let mut misprints = self.misprints.clone();
        let diagnostics = Diagnostics::default();
        for part in &self.parts {
            if let Some(runaway) = self.runaway.get() {
                return Err(vec![runaway.clone()]);
            }
            match self.draw_part(part, &record, context, sizing) {
                Ok(drawn) => {
                    misprints.extend(drawn.misprints);
                    if !drawn.frame.items.is_empty() {
                        checksums.push(drawn.checksum);
                        frame.place(drawn.frame, Point::ORIGIN);
                    }
                }
                Err(error) => {
                    if error.message.contains("expands") {
                        self.runaway.get_or_init(|| error.clone());
                    }
                    diagnostics.error(error);
                }
            }
        }
        if diagnostics.has_errors() {
            return Err(diagnostics.errors());
        }
        Ok(Drawn { checksum: md5([checksums.as_flattened()]), frame: frame.shared(), misprints })
    }

    /// `sizing` is the digest of the scale and the cut in the `context`.
    fn draw_part(&self, part: &Part, record: &Value, context: FillContext, sizing: Digest) -> Result<Drawn> {
        if part.is_fixed
            && let Some(drawn) = part.fixed_drawings.known(&sizing)
        {
            return Ok(drawn.clone());
        }
        let fill = |script: &Script| script.fill(&self.environment, record, &self.source);
        let filled = with_definitions(&part.script, &self.definitions, fill)?;
        let icon_origin = context.icons.origin().filter(|_| filled.contains(signs::ICON));
        let icon_path = icon_origin.map_or(&[][..], |path| path.as_os_str().as_encoded_bytes());
        let drawn = self.drawn_parts.get(Digest::of((&filled, sizing, icon_path)), || {
            let (frame, mut misprints) = self.draw_filled(&filled, context)?;
            if misprints.is_empty() && !part.is_fixed && *context.shape != Shape::Rectangle {
                misprints.extend(crossing_outline(&frame, context).map(|it| it.in_file(&self.source.path)));
            }
            let checksum =
                md5([signs::as_stored(&filled).as_bytes(), &context.scale.to_le_bytes(), icon_path]);
            Ok(Drawn { checksum, frame: frame.shared(), misprints })
        })?;
        if part.is_fixed && icon_origin.is_none() {
            return Ok(part.fixed_drawings.get(sizing, || drawn));
        }
        Ok(drawn)
    }

    /// Returns the drawing of a filled part, and its misprints.
    fn draw_filled(&self, filled: &str, context: FillContext) -> Result<(Frame, Vec<Diagnostic>)> {
        let FillContext { reader, scale, .. } = context;
        let page = self.page.scaled(scale).rect();
        let unwrapped = Unwrapped::new(filled, &self.source)?;
        let setter = TextSetter::new(&unwrapped, &self.flows, &self.source, context);
        let parse = |text: &str, typesetter| {
            reader
                .parse_with(text, &self.source, typesetter)
                .map(Arc::new)
                .map_err(|error| self.locate(error))
        };
        let on_page: &Typesetter =
            &|text, to_page| setter.set(text, to_page.map(|it| Transform::scale(scale) * it));
        let document = setter.document_with_probes();
        let parsed = if document.contains(marks::PROBE) {
            let probed = self.probed_trees.get(Digest::of(&document), || parse(&document, None))?;
            if probed.texts.lacks_outlines { parse(&document, Some(on_page))? } else { probed }
        } else {
            parse(&document, None)?
        };
        let frame = reader.draw(
            &parsed,
            scale,
            page.grown(OVERHANG),
            Some(&|text, to_frame| setter.set(text, to_frame)),
        );
        let frame = frame.map_err(|error| error.in_file(&self.source.path))?;
        Ok((frame, [&parsed.misprints[..], &setter.misprints.borrow()].concat()))
    }

    /// Points an error about a picture at the place in the template that names the picture.
    fn locate(&self, ParseError { cause, href }: ParseError) -> Diagnostic {
        match href.and_then(|href| href.rsplit_once(signs::WRITTEN_AT)?.1.parse::<usize>().ok()) {
            Some(at) => self.source.locate(at..at + 4, cause),
            None => cause.in_file(&self.source.path),
        }
    }
}

impl Part {
    fn new(script: Script, definitions: &HashMap<String, Script>) -> Self {
        let fixed_text = |script: &Script| script.fixed().map(str::to_owned).ok_or(());
        let is_fixed = with_definitions(&script, definitions, fixed_text).is_ok();
        Self { script, is_fixed, fixed_drawings: Cache::default() }
    }
}

/// Fills a part in, and completes its document with every definition that it refers to, however indirectly.
fn with_definitions<E>(
    part: &Script,
    definitions: &HashMap<String, Script>,
    fill: impl Fn(&Script) -> Result<String, E>,
) -> Result<String, E> {
    let mut text = fill(part)? + "<defs>";
    let mut added = BTreeSet::new();
    let mut searched = 0;
    while searched < text.len() {
        let mut wanted = Vec::new();
        for id in signs::references(&text[searched..]) {
            if let Some((id, script)) = definitions.get_key_value(id)
                && added.insert(id)
            {
                wanted.push(script);
            }
        }
        searched = text.len();
        for script in wanted {
            text += &fill(script)?;
        }
    }
    Ok(text + "</defs></svg>")
}
