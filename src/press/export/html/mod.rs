//! Writes the proof, `proof.html`, which shows a whole build on one web page that needs no other file.

mod gallery;
mod pictures;
mod stamp;

use minijinja::{Environment, Value, context};

pub use self::gallery::{Gallery, Section, ShownCard, ShownPiece, ShownSet};
pub use self::stamp::is_unedited_html;
use super::MAKERS_MARK;
use crate::diagnostic::Diagnostic;
use crate::text::Wording;

macro_rules! template {
    ($name:literal) => {
        include_str!(concat!("../../../../templates/proof/", $name))
    };
}

/// The comments that `page.html` puts round the proof. A user's text cannot hold them, since it is escaped.
const PROOF_MARKS: [&str; 2] = ["<!--proof-->", "<!--/proof-->"];

/// A gallery that has been drawn. It becomes a file once all of the build's warnings are known.
pub struct ProofPage<'a> {
    words: &'a Wording,
    title: &'a str,
    gallery: Value,
}

impl ProofPage<'_> {
    pub const FILE_NAME: &'static str = "proof.html";

    /// With `refreshes`, the page reloads itself when a watched build writes it again.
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
            warnings => texts(words, warnings),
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

    /// A page with the errors of a watched build.
    /// It keeps the proof from the `former` page, if trikit wrote that.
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
        errors => texts(words, errors),
        failed => words.text("screen.failed"),
        waiting => words.text("screen.waiting"),
        stale => words.text("screen.stale"),
        proof => markup(proof),
    };
    stamp::stamped(render(template!("page.html"), values).into_bytes())
}

fn render(template: &str, values: Value) -> String {
    // A name that ends in `.html` makes MiniJinja escape every value that is not `markup`.
    Environment::new()
        .render_named_str("page.html", template, values)
        .expect("the built-in templates are sound")
}

fn markup(text: impl Into<String>) -> Value {
    Value::from_safe_string(text.into())
}

fn texts(words: &Wording, problems: &[Diagnostic]) -> Vec<String> {
    problems.iter().map(|problem| words.diagnostic(problem.shareable())).collect()
}
