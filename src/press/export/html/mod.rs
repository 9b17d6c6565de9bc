//! `proof.html`: a build on one page, which needs nothing but a browser.

mod gallery;
mod pictures;
mod stamp;

use minijinja::{Environment, Value, context};

pub use self::gallery::{Gallery, Section, ShownCard};
pub use self::stamp::is_unedited_html;
use super::MAKERS_MARK;
use crate::diagnostic::Diagnostic;
use crate::text::Wording;

macro_rules! template {
    ($name:literal) => {
        include_str!(concat!("../../../../templates/proof/", $name))
    };
}

/// What `page.html` puts round the proof. A user's text cannot hold these, being escaped.
const PROOF_MARKS: [&str; 2] = ["<!--proof-->", "<!--/proof-->"];

/// A gallery as markup, which waits for the build's last warnings.
pub struct ProofPage<'a> {
    words: &'a Wording,
    title: &'a str,
    gallery: Value,
}

impl ProofPage<'_> {
    pub const FILE_NAME: &'static str = "proof.html";

    pub fn file(&self, warnings: &[Diagnostic], refreshes: bool) -> Vec<u8> {
        let words = self.words;
        let warning_count = match warnings.len() {
            0 => words.text("screen.no-warnings").to_owned(),
            count => words.count("screen.warning-count", count),
        };
        let values = context! {
            title => self.title,
            proof => words.text("screen.proof"),
            watching => words.text("screen.watching"),
            warnings_title => words.text("screen.warnings"),
            warning_count,
            warnings => texts(warnings),
            switch => context! {
                bleed => words.text("screen.switch.bleed"),
                trim => words.text("screen.switch.trim"),
                safe => words.text("screen.switch.safe"),
                large => words.text("screen.switch.large"),
            },
            ..self.gallery.clone()
        };
        let title = format!("{} — {}", self.title, words.text("screen.proof"));
        page(words, &title, render(template!("proof.html"), values), &[], refreshes)
    }

    /// The errors of a watched build, over the proof that the `former` file holds if trikit wrote it.
    pub fn failure(words: &Wording, errors: &[Diagnostic], former: &[u8]) -> Vec<u8> {
        let [start, end] = PROOF_MARKS;
        let former = str::from_utf8(former).ok().filter(|_| is_unedited_html(former));
        let proof = former.and_then(|former| Some(former.split_once(start)?.1.rsplit_once(end)?.0));
        page(words, words.text("screen.failed"), proof.unwrap_or_default().to_owned(), errors, true)
    }
}

fn page(words: &Wording, title: &str, proof: String, errors: &[Diagnostic], refreshes: bool) -> Vec<u8> {
    let values = context! {
        stamp => stamp::BLANK,
        language => words.code(),
        maker => MAKERS_MARK,
        title,
        style => markup(template!("page.css")),
        script => markup(template!("page.js")),
        refresh => markup(if refreshes { template!("refresh.js") } else { "" }),
        errors => texts(errors),
        failed => words.text("screen.failed"),
        waiting => words.text("screen.waiting"),
        stale => words.text("screen.stale"),
        proof => markup(proof),
    };
    stamp::stamped(render(template!("page.html"), values).into_bytes())
}

fn render(template: &str, values: Value) -> String {
    // The name's ending has every value escaped that is not `markup`.
    Environment::new()
        .render_named_str("page.html", template, values)
        .expect("the built-in templates are sound")
}

fn markup(text: impl Into<String>) -> Value {
    Value::from_safe_string(text.into())
}

fn texts(problems: &[Diagnostic]) -> Vec<String> {
    problems.iter().map(ToString::to_string).collect()
}
