//! Works out an element's style as CSS does, from its attributes, the style sheets and its `style`.

use std::borrow::Cow;
use std::collections::BTreeMap;

use svgtypes::FontShorthand;

use super::Object;
use super::css::{self, Declaration};
use super::list::{self, Reach};
use super::values::{self, Value};

/// What programs write by mistake for a value that they lack. Every editor passes over these.
const NO_VALUE: [&str; 5] = ["", "null", "undefined", "NaN", "nan"];
const MOST_DECLARATIONS: usize = 2000;
/// How many `var()` one value may take in, and how long it may grow.
const MOST_VARIABLES: usize = 100;
const LONGEST_VALUE: usize = 10_000;

/// The value that an attribute, a property or a variable has.
#[derive(Clone)]
pub struct Setting<'a> {
    /// It is `None` if trikit cannot draw what is written.
    pub value: Option<Cow<'a, str>>,
    /// It is `None` for an attribute and for a variable.
    pub reach: Option<Reach>,
    pub declaration: Declaration<'a>,
    pub object: Object<'a>,
}

pub type Settings<'a> = BTreeMap<&'a str, Setting<'a>>;

#[derive(Clone, Default)]
pub struct Style<'a> {
    /// What the element itself sets.
    pub own: Settings<'a>,
    /// The properties and variables that it passes on, whether it has set them or was given them.
    pub inherited: Settings<'a>,
}

impl<'a> Style<'a> {
    /// Returns `None` if more rules apply than any drawing needs.
    pub fn of(object: Object<'a>, parent: &Self) -> Option<Self> {
        let mut style = Self { own: Settings::new(), inherited: parent.inherited.clone() };
        let node = object.node;
        let inline = css::declarations(crate::svg::xml::attribute(node, "style").unwrap_or_default());
        let mut declarations: Vec<Declaration> =
            object.file.sheet.matching(node).chain(inline).take(MOST_DECLARATIONS).collect();
        if declarations.len() == MOST_DECLARATIONS {
            return None;
        }
        declarations.sort_by_key(|declaration| declaration.is_important);
        style.set_variables(object, &declarations);

        for attribute in node.attributes().filter(|attribute| attribute.namespace().is_none()) {
            let name = attribute.name();
            let written = &node.document().input_text()[attribute.range()];
            let declaration =
                Declaration { name, value: attribute.value().trim(), is_important: false, written };
            match list::attribute(name) {
                Some(_) if NO_VALUE.contains(&declaration.value) => {}
                Some(_) if name == "textLength" && object.name() == "g" => {}
                Some(kind) => {
                    let value = kind.read(declaration.value);
                    style.own.insert(name, Setting { value, reach: None, declaration, object });
                }
                // These hold only in CSS.
                None if list::has("marker font font-kerning", name) => {}
                None => style.declare(object, declaration, parent),
            }
        }
        for declaration in declarations {
            style.declare(object, declaration, parent);
        }
        let passed_on = style.own.iter().filter(|(_, own)| own.reach.is_some_and(Reach::is_inherited));
        style.inherited.extend(passed_on.map(|(name, setting)| (*name, setting.clone())));
        Some(style)
    }

    /// The value that holds for the element, if it has one that can be drawn.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.own.get(name).or(self.inherited.get(name))?.value.as_deref()
    }

    pub fn is_vertical(&self) -> bool {
        self.get("writing-mode").is_some_and(|mode| mode.starts_with("tb") || mode.starts_with("vertical"))
    }

    fn set_variables(&mut self, object: Object<'a>, declarations: &[Declaration<'a>]) {
        let variables = || declarations.iter().filter(|declaration| declaration.name.starts_with("--"));
        // One may name another that comes after it, so all are set before any is filled in.
        for &declaration in variables() {
            let value = Some(declaration.value.into());
            self.inherited.insert(declaration.name, Setting { value, reach: None, declaration, object });
        }
        for &declaration in variables() {
            let value = self.with_variables(declaration.value);
            self.inherited.insert(declaration.name, Setting { value, reach: None, declaration, object });
        }
    }

    /// Fills in each `var()`. Returns `None` if one has no value.
    fn with_variables(&self, text: &'a str) -> Option<Cow<'a, str>> {
        let mut text = Cow::Borrowed(text);
        for _ in 0..MOST_VARIABLES {
            let Some(start) = text.find("var(") else { return Some(text) };
            let (arguments, rest) = css::bracketed(&text[start + "var".len()..])?;
            let fallback = arguments.split_once(',');
            let name = fallback.map_or(arguments, |(name, _)| name).trim();
            let value = self.get(name).or(fallback.map(|(_, value)| value.trim()))?;
            if text.len() + value.len() > LONGEST_VALUE {
                break;
            }
            text = format!("{}{value}{rest}", &text[..start]).into();
        }
        None
    }

    /// Applies one declaration, which may be short for several.
    fn declare(&mut self, object: Object<'a>, declaration: Declaration<'a>, parent: &Self) {
        let Declaration { name, value, .. } = declaration;
        if name.starts_with("--") || list::is_unseen(name) || NO_VALUE.contains(&value) {
            return;
        }
        let mut set = |name, value| self.set(object, Declaration { name, value, ..declaration }, parent);
        match name {
            "marker" => {
                for name in ["marker-start", "marker-mid", "marker-end"] {
                    set(name, value);
                }
            }
            "font" => {
                let Ok(font) = FontShorthand::from_str(value) else { return set(name, value) };
                set("font-style", font.font_style.unwrap_or("normal"));
                set("font-variant", font.font_variant.unwrap_or("normal"));
                set("font-weight", font.font_weight.unwrap_or("normal"));
                set("font-stretch", font.font_stretch.unwrap_or("normal"));
                set("font-kerning", "auto");
                set("font-size", font.font_size);
                set("font-family", font.font_family);
                let height = value.split_once('/').and_then(|(_, rest)| rest.split_whitespace().next());
                set("line-height", height.unwrap_or("normal"));
            }
            "text-decoration-line" => set("text-decoration", value),
            "background" => set("background-color", if value == "none" { "transparent" } else { value }),
            // These size the drawing within a web page.
            "width" | "height" if object.node.parent_element().is_none() => {}
            _ => set(name, value),
        }
    }

    fn set(&mut self, object: Object<'a>, declaration: Declaration<'a>, parent: &Self) {
        let Declaration { name, value, .. } = declaration;
        let Some((reach, kind)) = list::property(name) else {
            let reach = Some(if name.starts_with("font") { Reach::Text } else { Reach::Object });
            self.own.insert(name, Setting { value: None, reach, declaration, object });
            return;
        };
        let earlier = self.own.get(name).and_then(|earlier| earlier.value.as_deref());
        let value = match value {
            "inherit" if !reach.is_inherited() && parent.own.contains_key(name) => {
                parent.own[name].value.clone()
            }
            "initial" if reach.is_inherited() => initial(name, kind).map(Cow::Borrowed),
            // Without it, a marker or a symbol would clip what it holds.
            "inherit" | "initial" | "unset" if name == "overflow" => Some("visible".into()),
            "inherit" | "initial" | "unset" => {
                self.own.remove(name);
                return;
            }
            _ if earlier.is_some_and(|earlier| values::is_repeated_as_p3(earlier, value)) => return,
            _ => self.with_variables(value).and_then(|value| match value {
                Cow::Borrowed(text) => kind.read(text),
                Cow::Owned(text) => kind.read(&text).map(|text| text.into_owned().into()),
            }),
        };
        // A colour that cannot be read leaves an earlier one in force, which is there for that purpose.
        if value.is_some() || earlier.is_none() || !matches!(kind, Value::Color | Value::Paint) {
            self.own.insert(name, Setting { value, reach: Some(reach), declaration, object });
        }
    }
}

fn initial(name: &str, kind: Value) -> Option<&'static str> {
    match kind {
        Value::Paint | Value::Color if name != "stroke" => Some("black"),
        Value::FontSize => None,
        _ => kind.words().next(),
    }
}
