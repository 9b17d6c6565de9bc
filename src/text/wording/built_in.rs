//! Holds the languages that are compiled in, from `templates/lang`.

use std::path::Path;

use super::messages::{MESSAGES_FILE, Messages};
use super::phrases::{self, Phrases};
use crate::diagnostic::Source;

pub const BOOKLET_FILE: &str = "booklet.md";

/// Declares the topics and the languages from one list of names, since `include_str!` takes only literals.
macro_rules! language_files {
    ($($topic:literal),*) => {
        /// The names of a language's TOML files. The key `guide.title` is `title` in `guide.toml`.
        pub const TOPICS: &[&str] = &[$($topic),*];
        pub const BUILT_IN: [Language; 2] =
            [language_files!("en": $($topic),*), language_files!("ru": $($topic),*)];
    };
    ($code:literal: $($topic:literal),*) => {
        Language {
            code: $code,
            topics: &[$(include_str!(concat!("../../../templates/lang/", $code, "/", $topic, ".toml"))),*],
            booklet: include_str!(concat!("../../../templates/lang/", $code, "/booklet.md")),
            messages: include_str!(concat!("../../../templates/lang/", $code, "/messages.toml")),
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

pub const ENGLISH: &Language = &BUILT_IN[0];

pub struct Language {
    pub code: &'static str,
    /// The text of each file, in the order of [`TOPICS`].
    topics: &'static [&'static str],
    booklet: &'static str,
    messages: &'static str,
}

impl Language {
    pub fn named(name: &Path) -> Option<&'static Self> {
        BUILT_IN.iter().find(|language| name.as_os_str().eq_ignore_ascii_case(language.code))
    }

    pub fn booklet(&self) -> Source {
        self.file(BOOKLET_FILE, self.booklet)
    }

    pub fn messages(&self) -> Messages {
        Messages::read(&self.file(MESSAGES_FILE, self.messages))
            .unwrap_or_else(|error| panic!("the built-in messages are faulty: {error}"))
    }

    pub fn topic_file(&self, topic: usize) -> Source {
        self.file(&format!("{}.toml", TOPICS[topic]), self.topics[topic])
    }

    pub fn phrases(&self, topic: usize) -> Phrases {
        phrases::read(&self.topic_file(topic))
            .unwrap_or_else(|error| panic!("the built-in wording is faulty: {error}"))
    }

    fn file(&self, name: &str, text: &str) -> Source {
        Source { path: format!("templates/lang/{}/{name}", self.code).into(), text: text.to_owned() }
    }
}
