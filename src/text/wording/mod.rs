//! Looks up the phrases that trikit prints, in one language, and fills in their values.

mod built_in;
mod length_limit;
mod messages;
mod phrases;
mod plurals;
mod review;
#[cfg(test)]
mod tests;
mod translation;

use std::fmt::Display;
use std::path::Path;
use std::sync::OnceLock;

use self::built_in::{ENGLISH, Language, TOPICS};
use self::messages::Messages;
use self::phrases::Phrases;
use crate::diagnostic::{Diagnostic, Diagnostics, Result, Source};
use crate::geometry::{Measure, Units};
use crate::world::World;

/// Where lengths are in inches, a key with this suffix takes the place of the key without it.
const INCHES_SUFFIX: &str = "-inches";

/// Names a phrase, such as `guide.subtitle`. Write each key out in full, because a test searches the source
/// for keys and checks that they exist.
pub type Key = &'static str;

pub struct Wording {
    /// The built-in language in use. Under a user's translation it is English, which fills the gaps.
    built_in: &'static Language,
    /// The phrases of each topic. A built-in topic is parsed when it is first needed.
    topics: Vec<OnceLock<Phrases>>,
    messages: OnceLock<Messages>,
    translated_booklet: Option<Source>,
    /// The language of a user's own game, if trikit has no phrases in it.
    game_language: Option<String>,
    /// The units of every length that is printed or shown in a message.
    pub units: Units,
}

impl Wording {
    /// Loads `en`, `ru`, or the user's translation in the folder of this name.
    pub fn load(world: &dyn World, name: &Path, diagnostics: &Diagnostics) -> Result<Self> {
        if let Some(language) = Language::named(name) {
            return Ok(Self::built_in(language));
        }
        let files = world.list(name).ok_or_else(|| {
            Diagnostic::new(format!("unknown language `{}`", name.display()))
                .hint("use en, ru, or a folder that holds your own translation")
        })?;
        translation::load(world, name, &files, diagnostics)
    }

    /// Like [`Self::load`], but also takes the tag of any language. trikit's own words are then English.
    pub fn load_for_own_game(world: &dyn World, name: &Path, diagnostics: &Diagnostics) -> Result<Self> {
        match translation::tag(&name.to_string_lossy()) {
            Some(tag) if !Self::is_folder(world, name, name) && Language::named(name).is_none() => {
                let language = tag.split('-').next().and_then(|code| Language::named(code.as_ref()));
                Ok(Self { game_language: Some(tag), ..Self::built_in(language.unwrap_or(ENGLISH)) })
            }
            _ => Self::load(world, name, diagnostics),
        }
    }

    /// Whether `name`, which leads to `place` if it is a path, means a folder and not just a language.
    pub fn is_folder(world: &dyn World, name: &Path, place: &Path) -> bool {
        let is_tag = translation::tag(&name.to_string_lossy()).is_some();
        Language::named(name).is_none() && (!is_tag || translation::lies_in(world, place))
    }

    fn built_in(built_in: &'static Language) -> Self {
        let topics = TOPICS.iter().map(|_| OnceLock::new()).collect();
        Self {
            built_in,
            topics,
            messages: OnceLock::new(),
            translated_booklet: None,
            game_language: None,
            units: Units::Mm,
        }
    }

    /// Returns the BCP 47 tag of the language.
    pub fn code(&self) -> &str {
        self.text("common.language")
    }

    /// Returns the tag of the language that the game's own texts are in.
    pub fn game_code(&self) -> &str {
        self.game_language.as_deref().unwrap_or_else(|| self.code())
    }

    /// Returns the booklet's Markdown.
    pub fn booklet(&self) -> Source {
        self.translated_booklet.clone().unwrap_or_else(|| self.built_in.booklet())
    }

    /// Returns the built-in Markdown, which is English under a user's translation.
    pub fn built_in_booklet(&self) -> Source {
        self.built_in.booklet()
    }

    fn messages(&self) -> &Messages {
        self.messages.get_or_init(|| self.built_in.messages())
    }

    fn find(&self, key: &str) -> Option<&str> {
        let (topic, key) = key.split_once('.')?;
        let index = TOPICS.iter().position(|known| *known == topic)?;
        let phrases = self.topics[index].get_or_init(|| self.built_in.phrases(index));
        Some(&phrases.get(key)?.text)
    }

    /// Returns a phrase. It panics if the built-in languages have no such key.
    pub fn text(&self, key: Key) -> &str {
        if self.units == Units::In
            && let Some(for_inches) = self.find(&format!("{key}{INCHES_SUFFIX}"))
        {
            return for_inches;
        }
        self.find(key).unwrap_or_else(|| panic!("the built-in wording has no `{key}`"))
    }

    /// Returns a phrase with each `{name}` replaced by its value. Braces inside a value stay as they are.
    pub fn fill(&self, key: Key, values: &[(&str, &dyn Display)]) -> String {
        fill_placeholders(self.text(key), values)
    }

    /// Returns the plural form of a phrase that goes with `count`, with `{n}` filled in.
    pub fn count(&self, key: Key, count: usize) -> String {
        let find_form = |form: &str| self.find(&format!("{key}.{form}"));
        let phrase = find_form(plurals::form(self.code(), count))
            .or_else(|| find_form("other"))
            .unwrap_or_else(|| panic!("the built-in wording counts no `{key}`"));
        fill_placeholders(phrase, &[("n", &count)])
    }

    /// Writes a number with the language's decimal mark.
    pub fn number(&self, number: impl Display) -> String {
        number.to_string().replace('.', self.text("common.decimal-mark"))
    }

    /// Writes a length or a size with its unit, as `4.5 mm` or `8.5 × 11 in`.
    pub fn length(&self, measure: impl Measure) -> String {
        let key = self.units.pick("common.millimetres", "common.inches");
        self.fill(key, &[("n", &self.number(self.units.number(measure)))])
    }
}

/// Replaces each `{name}` that has a value, and leaves any other brace as it is.
fn fill_placeholders(phrase: &str, values: &[(&str, &dyn Display)]) -> String {
    let mut pieces = phrase.split('{');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        if let Some((name, rest)) = piece.split_once('}')
            && let Some((_, value)) = values.iter().find(|(known, _)| *known == name)
        {
            filled += &format!("{value}{rest}");
        } else {
            filled.push('{');
            filled += piece;
        }
    }
    filled
}
