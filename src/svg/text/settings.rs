//! Carries the properties of text that usvg drops past it.
//!
//! usvg hands each span its `font-variation-settings`, which are any tags with any numbers. So the
//! properties are written there before usvg runs: first trikit's own tags and the OpenType features, then
//! [`END`], and then the axes that the drawing sets.

use std::collections::BTreeMap;
use std::ops::Range;

use quick_xml::escape::escape;
use resvg::usvg::{self, FontVariation};

use super::marks;
use crate::geometry::Mm;
use crate::svg::xml::{self, Document, Node, NodeId};

const END: &str = "~end";
const ELEMENT: &str = "~elm";
const TEXT_ALIGN: &str = "~ali";
const TEXT_ANCHOR: &str = "~anc";
const CASE: &str = "~cas";
const LINE_IN_EMS: &str = "~lem";
const LINE_IN_UNITS: &str = "~lun";
const LINE_COLOR: &str = "~col";
const LENGTH: &str = "~len";
const STRETCHES_GLYPHS: &str = "~str";
const RIGHT_TO_LEFT: &str = "~rtl";
const KEEPS_SPACES: &str = "~spc";

const VARIATIONS: &str = "font-variation-settings";
const ALIGNMENTS: [&str; 7] = ["start", "end", "left", "right", "center", "middle", "justify"];
const CASES: [(&str, Case); 3] =
    [("uppercase", Case::Upper), ("lowercase", Case::Lower), ("capitalize", Case::Capitalized)];
/// The parts of `font-variant`. Each keyword has the features that it turns on, or off after a minus.
const VARIANTS: [(&str, &str); 5] = [
    (
        "font-variant-caps",
        "small-caps=smcp all-small-caps=smcp,c2sc petite-caps=smcp all-petite-caps=smcp,c2sc unicase=unic \
         titling-caps=titl",
    ),
    (
        "font-variant-ligatures",
        "none=-liga,-clig,-calt no-common-ligatures=-liga,-clig no-contextual=-calt \
         discretionary-ligatures=dlig historical-ligatures=hlig",
    ),
    (
        "font-variant-numeric",
        "lining-nums=lnum oldstyle-nums=onum proportional-nums=pnum tabular-nums=tnum ordinal=ordn \
         diagonal-fractions=frac stacked-fractions=afrc slashed-zero=zero",
    ),
    ("font-variant-position", "super=sups sub=subs"),
    (
        "font-variant-east-asian",
        "jis78=jp78 jis83=jp83 jis90=jp90 jis04=jp04 simplified=smpl traditional=trad full-width=fwid \
         proportional-width=pwid ruby=ruby",
    ),
];
const OTHER_PROPERTIES: [&str; 11] = [
    VARIATIONS,
    "font-feature-settings",
    "text-align",
    "text-anchor",
    "text-transform",
    "line-height",
    "direction",
    "white-space",
    "space",
    "textLength",
    "lengthAdjust",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Case {
    Upper,
    Lower,
    Capitalized,
}

#[derive(Clone, Copy)]
pub enum LineHeight {
    Ems(f64),
    Fixed(Mm),
}

/// What was carried for one span.
#[derive(Clone)]
pub struct Settings {
    /// The element that holds the span's words, if elements were numbered.
    pub element: Option<NodeId>,
    pub features: Vec<([u8; 4], u32)>,
    pub text_align: Option<&'static str>,
    pub text_anchor: Option<&'static str>,
    pub case: Option<Case>,
    pub line_height: LineHeight,
    /// The colour of its underline, as `0xRRGGBB`.
    pub line_color: Option<u32>,
    /// The `textLength` of an element round it. usvg knows only that of the span's own.
    pub length: Option<f32>,
    pub stretches_glyphs: bool,
    pub is_right_to_left: bool,
    pub keeps_spaces: bool,
}

/// Splits a font's variations into what was carried, and the real axes.
fn split(font: &usvg::Font) -> (&[FontVariation], &[FontVariation]) {
    let all = font.variations();
    let end = all.iter().position(|setting| setting.tag == END.as_bytes());
    end.map_or((&[], all), |end| (&all[..end], &all[end + 1..]))
}

pub fn axes(font: &usvg::Font) -> &[FontVariation] {
    split(font).1
}

impl Settings {
    pub fn of(font: &usvg::Font) -> Self {
        let (carried, _) = split(font);
        let get = |tag: &str| carried.iter().find(|it| it.tag == tag.as_bytes()).map(|it| it.value);
        let features = carried.iter().filter(|setting| setting.tag[0] != b'~');
        let alignment = |tag| get(tag).and_then(|index| ALIGNMENTS.get(index as usize)).copied();
        Self {
            text_align: alignment(TEXT_ALIGN),
            text_anchor: alignment(TEXT_ANCHOR),
            element: get(ELEMENT).map(|number| NodeId::new(number as u32)),
            features: features.map(|feature| (feature.tag, feature.value as u32)).collect(),
            case: get(CASE).and_then(|index| CASES.get(index as usize)).map(|(_, case)| *case),
            line_height: match get(LINE_IN_UNITS) {
                Some(height) => LineHeight::Fixed(Mm(height.into())),
                // This is what Inkscape takes `normal` to mean.
                None => LineHeight::Ems(get(LINE_IN_EMS).map_or(1.25, f64::from)),
            },
            line_color: get(LINE_COLOR).map(|color| color as u32),
            length: get(LENGTH),
            stretches_glyphs: get(STRETCHES_GLYPHS).is_some(),
            is_right_to_left: get(RIGHT_TO_LEFT).is_some(),
            keeps_spaces: get(KEEPS_SPACES).is_some(),
        }
    }
}

/// The properties that are in force on an element.
#[derive(Clone, Default, PartialEq)]
struct Properties<'a>(BTreeMap<&'a str, &'a str>);

impl<'a> Properties<'a> {
    fn get(&self, name: &str) -> &'a str {
        self.0.get(name).copied().unwrap_or_default()
    }

    fn within(&self, element: Node<'a, '_>) -> Self {
        let mut inner = self.clone();
        if let Some(all) = element.attribute("font-variant") {
            inner.0.extend(VARIANTS.map(|(name, _)| (name, all)));
        }
        if element.attribute("text-decoration").is_some_and(|lines| lines != "none") {
            inner.0.insert(
                "text-decoration-color",
                element.attribute("text-decoration-color").unwrap_or_default(),
            );
        }
        for attribute in element.attributes() {
            let name = attribute.name();
            if OTHER_PROPERTIES.contains(&name) || VARIANTS.iter().any(|(known, _)| *known == name) {
                inner.0.insert(name, attribute.value());
            }
        }
        inner
    }

    fn keeps_line_breaks(&self) -> bool {
        self.get("white-space").starts_with("pre")
    }

    fn features(&self) -> Vec<(&'a str, f64)> {
        let mut features = Vec::new();
        for (name, keywords) in VARIANTS.into_iter().filter(|(name, _)| self.0.contains_key(name)) {
            let is_set = |(keyword, _): &(&str, &str)| self.get(name).split(' ').any(|word| word == *keyword);
            for (_, tags) in keywords.split(' ').filter_map(|entry| entry.split_once('=')).filter(is_set) {
                features.extend(
                    tags.split(',').map(|tag| tag.strip_prefix('-').map_or((tag, 1.0), |tag| (tag, 0.0))),
                );
            }
        }
        for setting in self.get("font-feature-settings").split(',') {
            let [_, tag, value] = setting.split(['"', '\'']).collect::<Vec<_>>()[..] else { continue };
            let value = value.trim().parse::<u16>().unwrap_or((value.trim() != "off").into());
            if tag.len() == 4 && tag.bytes().all(|letter| letter.is_ascii_alphanumeric()) {
                features.push((tag, value.into()));
            }
        }
        features
    }

    /// The tags and numbers to carry.
    fn settings(&self) -> Vec<(&'a str, f64)> {
        let height = self.get("line-height");
        let height_in = |unit| height.strip_suffix(unit).and_then(|number: &str| number.parse::<f64>().ok());
        let ems = height_in("").or(height_in("em")).or(height_in("%").map(|percent| percent / 100.0));
        let color = self.get("text-decoration-color").parse::<svgtypes::Color>().ok();
        let flag = |is_set: bool| is_set.then_some(1.0);
        let alignment = |name| ALIGNMENTS.iter().position(|word| *word == self.get(name)).map(|at| at as f64);
        let own = [
            (TEXT_ALIGN, alignment("text-align")),
            (TEXT_ANCHOR, alignment("text-anchor")),
            (
                CASE,
                CASES.iter().position(|(name, _)| *name == self.get("text-transform")).map(|at| at as f64),
            ),
            (LINE_IN_EMS, ems),
            (LINE_IN_UNITS, xml::length(height).filter(|_| ems.is_none())),
            (
                LINE_COLOR,
                color.map(|color| u32::from_be_bytes([0, color.red, color.green, color.blue]).into()),
            ),
            (LENGTH, xml::length(self.get("textLength"))),
            (STRETCHES_GLYPHS, flag(self.get("lengthAdjust") == "spacingAndGlyphs")),
            (RIGHT_TO_LEFT, flag(self.get("direction") == "rtl")),
            (KEEPS_SPACES, flag(self.get("space") == "preserve")),
        ];
        let own = own.into_iter().filter_map(|(tag, value)| Some((tag, value.filter(|it| it.abs() < 1e9)?)));
        own.chain(self.features()).collect()
    }
}

/// Changes to a document's text, in its order.
#[derive(Default)]
pub struct Edits(pub Vec<(Range<usize>, String)>);

impl Edits {
    pub fn apply(mut self, text: &str) -> String {
        self.0.sort_by_key(|(range, _)| (range.start, range.end));
        let mut edited = String::with_capacity(text.len());
        let mut end = 0;
        for (range, replacement) in self.0 {
            edited += &text[end..range.start];
            edited += &replacement;
            end = range.end;
        }
        edited + &text[end..]
    }

    fn set_attribute(&mut self, element: Node, name: &str, value: &str) {
        let after_name = element.range().start + 1 + element.tag_name().name().len();
        let range = element.attribute_node(name).map_or(after_name..after_name, |old| old.range());
        self.0.push((range, format!(r#" {name}="{}""#, escape(value))));
    }
}

/// Returns a plain drawing with its properties carried, or `None` if it has none. `numbers_elements` also
/// lets each span be traced back to its element.
pub fn carried(document: &Document, numbers_elements: bool) -> Option<String> {
    let mut edits = Edits::default();
    if document.input_text().contains("<text") {
        carry(document.root_element(), &Properties::default(), numbers_elements, &mut edits);
    }
    (!edits.0.is_empty()).then(|| edits.apply(document.input_text()))
}

fn carry(element: Node, outer: &Properties, numbers_elements: bool, edits: &mut Edits) {
    let properties = outer.within(element);
    let is_numbered = numbers_elements && element.children().any(|child| child.is_text());
    if is_numbered
        || properties != *outer && properties.settings() != outer.settings()
        || element.has_attribute(VARIATIONS)
    {
        let number = is_numbered.then(|| (ELEMENT, element.id().get().into()));
        let settings = properties.settings().into_iter().chain(number).chain([(END, 0.0)]);
        let written: String = settings.map(|(tag, value)| format!("'{tag}' {value},")).collect();
        edits.set_attribute(element, VARIATIONS, &(written + properties.get(VARIATIONS)));
    }
    for child in element.children() {
        if child.is_element() {
            carry(child, &properties, numbers_elements, edits);
        } else if let Some(words) =
            child.text().filter(|words| words.contains('\n') && properties.keeps_line_breaks())
        {
            edits
                .0
                .push((child.range(), escape(words.replace('\n', &marks::DRAWN_BREAK.to_string())).into()));
        }
    }
}
