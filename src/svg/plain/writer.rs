//! Walks the objects that show, and writes each with the settings that can be drawn.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::FxHashMap;

use super::faults::{BITMAP, Fault, Faults, Spot};
use super::links::{Copy, CopyKey};
use super::list::{self, INGREDIENTS, OBJECTS, Reach, SHAPES, SPANS, UNSEEN_ELEMENTS, has};
use super::style::{Setting, Style};
use super::values::Value;
use super::{File, Object, exceptions, lighting, strokes};
use crate::diagnostic::{Diagnostic, Result, quoted};
use crate::geometry::{Transform, mean_scale};
use crate::svg::xml;

pub const MOST_BYTES: usize = 5 * xml::MAX_BYTES as usize;
/// What an element, and each setting that it is given, counts for against [`MOST_BYTES`].
const BYTES_OF_A_STEP: usize = 4;
/// How deep elements may lie once clones are followed. A definition takes the stack of three.
const MOST_LEVELS: usize = 150;
const MOST_COPIES: usize = 100_000;
/// A drawing that expands to more shapes than this is refused. A letter counts as one.
const MOST_SHAPES: usize = 300_000;
/// A long path counts as one shape for each so many bytes.
const BYTES_OF_A_SHAPE: usize = 1000;
/// usvg reads these only in a `style`.
const ONLY_IN_STYLE: [&str; 3] = ["mix-blend-mode", "isolation", "font-kerning"];
/// The inherited properties that may refer to a definition. They are written only where they are used.
const PAINTS_AND_MARKERS: [&str; 5] = ["fill", "stroke", "marker-start", "marker-mid", "marker-end"];

pub struct Writer<'a> {
    pub files: &'a [File<'a>],
    /// The files that are referred to and not among `files`, each with the first place that names it.
    pub unread_files: BTreeMap<String, Spot>,
    pub faults: Faults,
    /// The numbers of the faults of the object or the definition that is being written.
    pub raised: BTreeSet<usize>,
    pub definitions: String,
    pub copies: FxHashMap<CopyKey, Copy>,
    /// The definitions that are being written, by file and element.
    pub open: Vec<(usize, xml::NodeId)>,
    /// Whether any stroke keeps its width as it is scaled, so that the scale has to be followed.
    has_fixed_strokes: bool,
    has_context_paints: bool,
    has_lighting: bool,
    depth: usize,
    bytes: usize,
    /// What the letters and long paths so far count for, with all clones. usvg would read them again for each.
    pub shapes: usize,
}

/// What an element is given by those round it.
#[derive(Clone, Default)]
pub struct Context<'a> {
    pub style: Style<'a>,
    /// Maps to the page's pixels. It is known only where [`strokes`] needs it and can have it.
    pub to_page: Option<Transform>,
    /// How finely a filter with [`lighting`] would be painted here. It is 0 in a drawing that has none.
    pub pixels_a_unit: f64,
    /// Whether only the outlines count, as in a clip path.
    pub is_clip: bool,
}

/// The attributes that an element is to be written with.
pub type Attributes<'a> = BTreeMap<&'a str, std::borrow::Cow<'a, str>>;

pub fn expands_too_far() -> Diagnostic {
    Diagnostic::new("this drawing expands too far").hint("see that no clone holds a great many clones")
}

pub fn limit_shapes(shapes: usize) -> Result<()> {
    if shapes > MOST_SHAPES {
        let message = format!("this drawing expands to more than {MOST_SHAPES} shapes");
        return Err(Diagnostic::new(message).hint("simplify it, or export it as a PNG picture"));
    }
    Ok(())
}

pub fn push_escaped(out: &mut String, text: &str) {
    *out += &quick_xml::escape::escape(text);
}

pub fn push_start_tag(out: &mut String, name: &str, attributes: &Attributes) {
    *out += "<";
    *out += name;
    let mut style = String::new();
    for (name, value) in attributes {
        if ONLY_IN_STYLE.contains(name) {
            style.extend([name, ":", value, ";"]);
        } else {
            out.extend([" ", name, "=\""]);
            push_escaped(out, value);
            *out += "\"";
        }
    }
    if !style.is_empty() {
        out.extend([" style=\"", &style, "\""]);
    }
    *out += ">";
}

/// Whether an element's conditions hold for a reader of English with no extensions.
pub fn is_wanted(object: Object) -> bool {
    let is_english = |tag: &str| tag.trim().split('-').next() == Some("en");
    !object.node.has_attribute("requiredExtensions")
        && object.node.attribute("systemLanguage").is_none_or(|tags| tags.split(',').any(is_english))
}

/// Whether a setting of an element's own, or one that it inherits, makes a difference to the element itself.
fn applies(setting: &Setting, object: Object, context: &Context) -> bool {
    let name = object.name();
    let has_words = || (name == "text" || has(SPANS, name)) && object.node.children().any(xml::has_words);
    let is_stroke = setting.declaration.name.starts_with("stroke-");
    match setting.reach {
        None => !setting.declaration.name.starts_with("--"),
        Some(Reach::Object | Reach::Span) => true,
        Some(Reach::Painted)
            if is_stroke && context.style.get("stroke").is_none_or(|paint| paint == "none") =>
        {
            false
        }
        Some(Reach::Painted) => !context.is_clip && (has(SHAPES, name) || has_words()),
        Some(Reach::Text) if setting.declaration.name == "text-orientation" => context.style.is_vertical(),
        Some(Reach::Text) => has_words(),
        Some(Reach::Only(names) | Reach::Within(names)) => has(names, name),
    }
}

impl<'a> Writer<'a> {
    pub fn new(files: &'a [File<'a>]) -> Self {
        let mentions = |word| files.iter().any(|file| file.input.document.input_text().contains(word));
        Self {
            files,
            unread_files: BTreeMap::new(),
            faults: Faults::default(),
            raised: BTreeSet::new(),
            definitions: String::new(),
            copies: FxHashMap::default(),
            open: Vec::new(),
            has_fixed_strokes: mentions("non-scaling-stroke") || mentions("hairline"),
            has_context_paints: mentions("context-"),
            has_lighting: mentions("Lighting"),
            depth: 0,
            bytes: 0,
            shapes: 0,
        }
    }

    pub fn drawing(&mut self) -> Result<String> {
        let file = &self.files[0];
        let root = Object { file, node: file.input.document.root_element() };
        let to_page = self.has_fixed_strokes.then(|| strokes::page_scale(root.node));
        let pixels_a_unit = if self.has_lighting { lighting::pixels_a_unit(root.node) } else { 0.0 };
        let outer = Context { to_page, pixels_a_unit, ..Context::default() };
        let mut text = String::new();
        if let Some(excerpt) = file.input.excerpt {
            text = self.excerpt(root, excerpt, outer)?;
        } else {
            let context = self.context_of(root, &outer)?;
            self.element(root, &context, [("xmlns", xml::NAMESPACE.into())].into(), &mut text)?;
        }
        text.insert_str(text.len() - "</svg>".len(), &format!("<defs>{}</defs>", self.definitions));
        for file in self.files {
            let root = Object { file, node: file.input.document.root_element() };
            for rule in &file.sheet.unread {
                let cause = format!("has {} in a style sheet, which is not understood", quoted(rule));
                let hint = "style its objects with plain rules, by their names, classes or ids";
                self.refuse(Fault::new(root, rule, cause, hint));
            }
        }
        self.faults.add_object(std::mem::take(&mut self.raised));
        Ok(text)
    }

    pub fn refuse(&mut self, fault: Fault) {
        self.raised.insert(self.faults.number(fault));
    }

    pub fn spend(&mut self, bytes: usize) -> Result<()> {
        self.bytes += bytes;
        let levels = self.depth + 2 * self.open.len();
        if self.bytes > MOST_BYTES || levels > MOST_LEVELS || self.copies.len() > MOST_COPIES {
            return Err(expands_too_far());
        }
        Ok(())
    }

    pub fn count_shapes(&mut self, more: usize) -> Result<()> {
        self.shapes += more;
        limit_shapes(self.shapes)
    }

    /// What an element has, and gives to those within it.
    pub fn context_of(&mut self, object: Object<'a>, outer: &Context<'a>) -> Result<Context<'a>> {
        let style = Style::of(object, &outer.style).ok_or_else(expands_too_far)?;
        self.spend((1 + style.inherited.len()) * BYTES_OF_A_STEP)?;
        let to_page = outer.to_page.and_then(|outer| strokes::to_page(object, &style, outer));
        let transform = style.get("transform").filter(|_| self.has_lighting).map(xml::transform);
        let pixels_a_unit = outer.pixels_a_unit * transform.map_or(1.0, mean_scale);
        Ok(Context { style, to_page, pixels_a_unit, is_clip: outer.is_clip || object.name() == "clipPath" })
    }

    /// Writes an element that stands among objects, unless it does not show. It gets `extra` attributes.
    pub fn object(
        &mut self,
        object: Object<'a>,
        outer: &Context<'a>,
        mut extra: Attributes<'a>,
        out: &mut String,
    ) -> Result<()> {
        let name = object.name();
        if has(UNSEEN_ELEMENTS, name) || !is_wanted(object) {
            return Ok(());
        }
        let context = self.context_of(object, outer)?;
        if context.style.get("display") == Some("none") {
            return Ok(());
        }
        let is_on_page = self.open.is_empty();
        if let Some(id) = xml::attribute(object.node, "id").filter(|id| is_on_page && !id.starts_with('~')) {
            extra.insert("id", id.into());
        }
        let start = out.len();
        let faulty_before = self.faults.objects();
        let raised_outside = std::mem::take(&mut self.raised);
        if context.is_clip && name == "g" {
            self.group_in_clip(object, &context, extra, out)?;
        } else if has(SHAPES, name) || has(OBJECTS, name) {
            self.element(object, &context, extra, out)?;
        } else if name == "flowRoot" {
            self.flowed_text(object, &context, out)?;
        } else {
            self.refuse(Fault::element(object));
        }
        let mut raised = std::mem::replace(&mut self.raised, raised_outside);
        let is_invisible = context.style.get("opacity") == Some("0") && !context.is_clip
            || has(SHAPES, name) && context.style.get("visibility").is_some_and(|value| value != "visible");
        if is_invisible {
            self.faults.forget_objects_after(faulty_before);
        } else if !is_on_page {
            self.raised.append(&mut raised);
        } else if !raised.is_empty() {
            let id = self.faults.add_object(raised);
            out.insert_str(start, &format!("<g id=\"{id}\">"));
            *out += "</g>";
        }
        Ok(())
    }

    /// Inkscape clips with a group, which SVG does not provide for. Its objects are written in its place.
    fn group_in_clip(
        &mut self,
        group: Object<'a>,
        context: &Context<'a>,
        extra: Attributes<'a>,
        out: &mut String,
    ) -> Result<()> {
        if context.style.get("clip-path").is_some_and(|value| value != "none") {
            self.refuse(Fault::new(group, "<g", "is a clipped group within a clip", "ungroup it"));
        }
        let mut handed_down = inherited_attributes(&context.style);
        let transforms = [extra.get("transform").map(|text| &**text), context.style.get("transform")];
        handed_down.insert("transform", transforms.into_iter().flatten().collect::<String>().into());
        for child in group.children() {
            self.object(child, context, handed_down.clone(), out)?;
        }
        Ok(())
    }

    /// Writes an element with all that it holds. Its own settings beat `attributes`, but follow their transform.
    pub fn element(
        &mut self,
        object: Object<'a>,
        context: &Context<'a>,
        mut attributes: Attributes<'a>,
        out: &mut String,
    ) -> Result<()> {
        self.depth += 1;
        let style = &context.style;
        for setting in style.own.values().chain(style.inherited.values()) {
            if setting.value.is_none() && applies(setting, object, context) {
                self.refuse(Fault::setting(setting));
            }
        }
        for (name, setting) in style.own.iter().filter(|(name, _)| !PAINTS_AND_MARKERS.contains(name)) {
            let Some(value) = &setting.value else { continue };
            if *name == "filter"
                && let Some(mode) = self.blend_mode_in(setting)
            {
                attributes.insert("mix-blend-mode", mode.into());
                continue;
            }
            let value = match (list::property(name), attributes.get(name)) {
                (Some((_, Value::Transform)), Some(outer)) => Some(format!("{outer}{value}").into()),
                (Some((_, Value::Link | Value::Filter)), _) if context.is_clip && *name != "clip-path" => {
                    None
                }
                (Some((_, Value::Link | Value::Filter)), _) => {
                    self.with_links(name, setting, context)?.map(Into::into)
                }
                _ => Some(value.clone()),
            };
            attributes.extend(value.map(|value| (*name, value)));
        }
        self.paints_and_markers(object, context, &mut attributes)?;
        self.href(object, context, &mut attributes)?;
        for setting in exceptions::of(object, style) {
            let written = setting.declaration.written;
            let cause =
                format!("has {}, which cannot be printed on this <{}>", quoted(written), object.name());
            self.refuse(Fault::new(setting.object, written, cause, format!("remove it, or {BITMAP}")));
        }
        lighting::scale_height(object, context, &mut attributes);
        attributes.retain(|name, _| !has("display vector-effect -inkscape-stroke", name));
        if let Some(space) = object.node.attribute((xml::XML, "space")) {
            attributes.insert("xml:space", space.into());
        }

        let is_span = has(SPANS, object.name()) && super::text::is_in_text(object);
        let name = match object.name() {
            "a" if is_span => "tspan",
            "a" | "switch" => "g",
            // Only an excerpt puts a symbol on the page.
            "symbol" if self.open.is_empty() => "g",
            name => name,
        };
        if is_span || name == "text" {
            self.text_attributes(object, style, &mut attributes);
        }
        let outline = attributes.get("d").or(attributes.get("points"));
        self.count_shapes(outline.map_or(0, |outline| outline.len() / BYTES_OF_A_SHAPE))?;
        let start = out.len();
        push_start_tag(out, name, &attributes);
        self.spend(out.len() - start)?;
        if is_span || name == "text" {
            self.words(object, context, out)?;
        } else {
            self.children(object, context, out)?;
        }
        if lighting::has_lighting(object) {
            *out += &lighting::last_step(context);
        }
        out.extend(["</", name, ">"]);
        self.depth -= 1;
        Ok(())
    }

    fn children(&mut self, parent: Object<'a>, context: &Context<'a>, out: &mut String) -> Result<()> {
        let mut children = parent.children().filter(|child| !has(UNSEEN_ELEMENTS, child.name()));
        if parent.name() == "switch" {
            // HTML comes with an alternative for programs that draw only SVG.
            let mut wanted = children.filter(|child| is_wanted(*child));
            let Some(first) = wanted.next() else { return Ok(()) };
            let chosen = if first.name() == "foreignObject" { wanted.next().unwrap_or(first) } else { first };
            return self.object(chosen, context, Attributes::new(), out);
        }
        let holds_objects = has("svg g a symbol marker pattern mask clipPath", parent.name());
        children.try_for_each(|child| {
            if holds_objects {
                self.object(child, context, Attributes::new(), out)
            } else if has(INGREDIENTS, child.name()) {
                let context = self.context_of(child, context)?;
                self.element(child, &context, Attributes::new(), out)
            } else {
                self.refuse(Fault::element(child));
                Ok(())
            }
        })
    }

    fn paints_and_markers(
        &mut self,
        object: Object<'a>,
        context: &Context<'a>,
        attributes: &mut Attributes<'a>,
    ) -> Result<()> {
        let name = object.name();
        let is_shape = has(SHAPES, name);
        let is_text = name == "text" || has(SPANS, name) && super::text::is_in_text(object);
        if context.is_clip || !(is_shape || is_text || name == "use" && self.has_context_paints) {
            return Ok(());
        }
        for name in PAINTS_AND_MARKERS.into_iter().filter(|name| is_shape || !name.starts_with("marker")) {
            if let Some(setting) = context.style.inherited.get(name) {
                attributes.extend(self.with_links(name, setting, context)?.map(|value| (name, value.into())));
            }
        }
        if name != "use"
            && let Err(setting) = strokes::fix_width(context, attributes)
        {
            let cause = "has a stroke that does not scale, and is stretched or lies in a symbol or a pattern";
            let hint = "in Inkscape, choose Path > Stroke to Path";
            self.refuse(Fault::new(object, setting.declaration.written, cause, hint));
        }
        Ok(())
    }
}

/// The inherited properties, for an element that is written away from those that it has them from.
pub fn inherited_attributes<'a>(style: &Style<'a>) -> Attributes<'a> {
    let properties = style.inherited.iter().filter(|(name, _)| !name.starts_with("--"));
    let plain = properties.filter(|(name, _)| !PAINTS_AND_MARKERS.contains(name));
    plain.filter_map(|(name, setting)| Some((*name, setting.value.clone()?))).collect()
}
