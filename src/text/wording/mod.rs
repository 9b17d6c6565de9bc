//! Everything that gets printed in words, for one language.

mod phrases;
mod room;
#[cfg(test)]
mod tests;
mod translation;

use std::fmt::Display;
use std::path::Path;
use std::sync::OnceLock;

use self::phrases::Phrases;
use crate::diagnostic::{Diagnostic, Result, Source};
use crate::geometry::{Measure, Units};
use crate::world::World;

macro_rules! language_files {
    ($($topic:literal),*) => {
        /// A key `guide.title` is `title` in `guide.toml`.
        const TOPICS: &[&str] = &[$($topic),*];
        const BUILT_IN: [BuiltIn; 2] = [language_files!("en": $($topic),*), language_files!("ru": $($topic),*)];
    };
    ($code:literal: $($topic:literal),*) => {
        BuiltIn {
            code: $code,
            topics: &[$(include_str!(concat!("../../../templates/lang/", $code, "/", $topic, ".toml"))),*],
            booklet: include_str!(concat!("../../../templates/lang/", $code, "/booklet.md")),
        }
    };
}

language_files!(
    "common",
    "booklet",
    "box",
    "calibration",
    "figures",
    "grids",
    "guide",
    "screen",
    "sheets",
    "ticket"
);

struct BuiltIn {
    code: &'static str,
    topics: &'static [&'static str],
    booklet: &'static str,
}

const ENGLISH: &BuiltIn = &BUILT_IN[0];
const BOOKLET: &str = "booklet.md";
/// Ends the key of a phrase that takes the place of another where lengths are in inches.
const FOR_INCHES: &str = "-inches";

impl BuiltIn {
    fn named(name: &Path) -> Option<&'static Self> {
        BUILT_IN.iter().find(|language| name.as_os_str().eq_ignore_ascii_case(language.code))
    }

    fn file(&self, name: &str, text: &str) -> Source {
        Source { path: format!("templates/lang/{}/{name}", self.code).into(), text: text.to_owned() }
    }

    fn source(&self, topic: usize) -> Source {
        self.file(&format!("{}.toml", TOPICS[topic]), self.topics[topic])
    }

    fn phrases(&self, topic: usize) -> Phrases {
        phrases::read(&self.source(topic))
            .unwrap_or_else(|error| panic!("the built-in wording is faulty: {error}"))
    }
}

/// Names a phrase, as `guide.subtitle`. It is written out in the source, where a test finds it and looks it up.
pub type Key = &'static str;

pub struct Wording {
    built_in: &'static BuiltIn,
    /// Built-in topics are parsed when first asked for.
    topics: Vec<OnceLock<Phrases>>,
    own_booklet: Option<Source>,
    /// What a user's translation leaves out or gets wrong.
    pub warnings: Vec<Diagnostic>,
    /// Of every length that is printed or said.
    pub units: Units,
}

impl Wording {
    /// `en`, `ru`, or the folder of a user's translation.
    pub fn load(world: &dyn World, name: &Path) -> Result<Self> {
        if let Some(language) = BuiltIn::named(name) {
            return Ok(Self::built_in(language));
        }
        let files = world.list(name).ok_or_else(|| {
            Diagnostic::new(format!("unknown language `{}`", name.display()))
                .hint("use en, ru, or a folder that holds your own translation")
        })?;
        translation::load(world, name, &files)
    }

    pub fn is_built_in(name: &Path) -> bool {
        BuiltIn::named(name).is_some()
    }

    fn built_in(built_in: &'static BuiltIn) -> Self {
        let topics = TOPICS.iter().map(|_| OnceLock::new()).collect();
        Self { built_in, topics, own_booklet: None, warnings: Vec::new(), units: Units::Mm }
    }

    /// The BCP 47 tag of the language.
    pub fn code(&self) -> &str {
        self.text("common.language")
    }

    /// The booklet's Markdown.
    pub fn booklet(&self) -> Source {
        self.own_booklet.clone().unwrap_or_else(|| self.built_in.file(BOOKLET, self.built_in.booklet))
    }

    fn find(&self, key: &str) -> Option<&str> {
        let (topic, key) = key.split_once('.')?;
        let index = TOPICS.iter().position(|known| *known == topic)?;
        self.topics[index]
            .get_or_init(|| self.built_in.phrases(index))
            .get(key)
            .map(|phrase| phrase.text.as_str())
    }

    /// The phrase under `key`, which the built-in languages must have.
    pub fn text(&self, key: Key) -> &str {
        let for_inches = (self.units == Units::In).then(|| self.find(&format!("{key}{FOR_INCHES}")));
        for_inches
            .flatten()
            .or_else(|| self.find(key))
            .unwrap_or_else(|| panic!("the built-in wording has no `{key}`"))
    }

    /// The phrase with each `{name}` filled in. What is filled in is never searched for names.
    pub fn fill(&self, key: Key, values: &[(&str, &dyn Display)]) -> String {
        Self::filled(self.text(key), values)
    }

    fn filled(phrase: &str, values: &[(&str, &dyn Display)]) -> String {
        let mut pieces = phrase.split('{');
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let named = |(name, rest)| Some((values.iter().find(|(known, _)| *known == name)?.1, rest));
            match piece.split_once('}').and_then(named) {
                Some((value, rest)) => filled += &format!("{value}{rest}"),
                None => filled += &format!("{{{piece}"),
            }
        }
        filled
    }

    /// The plural form of `key` (`one`, `few`, `other`, …) that goes with `count`, with `{n}` filled in.
    pub fn count(&self, key: Key, count: usize) -> String {
        let form = |form: &str| self.find(&format!("{key}.{form}"));
        let phrase = form(phrases::form(self.code(), count)).or_else(|| form("other"));
        Self::filled(
            phrase.unwrap_or_else(|| panic!("the built-in wording counts no `{key}`")),
            &[("n", &count)],
        )
    }

    /// A number, or a length without its unit, with the language's decimal mark.
    pub fn number(&self, number: impl Display) -> String {
        number.to_string().replace('.', self.text("common.decimal-mark"))
    }

    /// `4.5 mm` or `8.5 × 11 in`.
    pub fn length(&self, measure: impl Measure) -> String {
        let key = self.units.pick("common.millimetres", "common.inches");
        self.fill(key, &[("n", &self.number(self.units.number(measure)))])
    }
}
