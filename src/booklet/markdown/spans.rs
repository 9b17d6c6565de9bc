//! Turns inline Markdown into the booklet's spans, and resolves its links, figures and footnotes.

use std::ops::Range;

use percent_encoding::percent_decode_str;
use pulldown_cmark::LinkType;

use super::blocks::PartReader;
use super::braces::HeadingAttributes;
use super::document::{is_on_the_web, normal_label};
use crate::booklet::manuscript::{Destination, Figure, SpanContent, Text, TextSpan};
use crate::diagnostic::{Diagnostic, Result, quoted};
use crate::text::markdown::{Content, Emphasis, Inline};

/// The spans read so far, and the emphasis and link that the next one gets.
#[derive(Default)]
pub struct TextBuilder {
    pub text: Text,
    pub emphasis: Emphasis,
    link: Option<Destination>,
    /// This is `None` outside a heading, where `{#name}` has no meaning.
    pub heading_attributes: Option<HeadingAttributes>,
}

impl TextBuilder {
    pub fn push(&mut self, content: SpanContent) {
        self.text.push(TextSpan { content, emphasis: self.emphasis, link: self.link.clone() });
    }

    pub fn push_words(&mut self, words: &str) {
        if !words.is_empty() {
            self.push(SpanContent::Words(words.to_owned()));
        }
    }

    fn start_fresh_line(&mut self) {
        let Some(last) = self.text.last() else { return };
        if !last.words().is_some_and(|words| words.ends_with('\n')) {
            self.push_words("\n");
        }
    }

    /// Ends a link or an image, which holds the spans that were pushed since it began.
    fn close(&mut self, element: OpenElement, figures: &mut [Figure]) {
        match element {
            OpenElement::Link { url, outer_link, first_span, first_figure } => {
                let is_empty = first_span == self.text.len() && first_figure == figures.len();
                if is_empty && matches!(self.link, Some(Destination::Named(..))) {
                    self.push(SpanContent::PageNumber);
                } else if is_empty {
                    self.push_words(&url);
                }
                self.link = outer_link;
            }
            OpenElement::Figure { index, first_span } => {
                figures[index].caption.extend(self.text.drain(first_span..));
            }
            OpenElement::PictureOnTheWeb => {}
        }
    }
}

/// A link or an image whose text is still being read.
enum OpenElement {
    /// A link with nothing in it prints its heading's page number, or else its `url`.
    Link { url: String, outer_link: Option<Destination>, first_span: usize, first_figure: usize },
    /// The text becomes the caption of the figure at `index`.
    Figure { index: usize, first_span: usize },
    /// The text stays where it is, in place of the picture.
    PictureOnTheWeb,
}

impl PartReader<'_, '_> {
    /// Reads up to the next start or end of a block. Figures are taken out of the text and added to
    /// `figures`.
    pub fn text(&mut self, figures: &mut Vec<Figure>) -> Result<Text> {
        let mut builder = TextBuilder::default();
        self.read_spans(&mut builder, figures)?;
        Ok(builder.text)
    }

    /// Reads the text of a heading, and its attributes.
    pub fn heading_text(&mut self, figures: &mut Vec<Figure>) -> Result<TextBuilder> {
        let heading_attributes = Some(HeadingAttributes::default());
        let mut builder = TextBuilder { heading_attributes, ..TextBuilder::default() };
        self.read_spans(&mut builder, figures)?;
        Ok(builder)
    }

    fn read_spans(&mut self, builder: &mut TextBuilder, figures: &mut Vec<Figure>) -> Result<()> {
        let mut open_elements = Vec::new();
        for Inline { content, emphasis, at } in self.markdown.inlines() {
            builder.emphasis = emphasis;
            let first_span = builder.text.len();
            match content {
                Content::Text(text) => {
                    self.warn_of_broken_markup(&text, &at);
                    self.fill_braces(&text, &at, builder)?;
                }
                Content::Literal(text) => builder.push_words(&text),
                Content::EmphasisChange => {}
                Content::Icon(_) => unreachable!("the booklet's icons are found in its text"),
                Content::Checkbox { is_ticked } => builder.push(SpanContent::Checkbox { is_ticked }),
                Content::Footnote(label) => {
                    builder.push_words(&self.footnotes.cite(normal_label(&label), at.start));
                }
                Content::LinkStart { kind, url } => {
                    let outer_link = builder.link.take();
                    builder.link = self.destination(kind, &url, at);
                    let url = url.into_string();
                    let first_figure = figures.len();
                    open_elements.push(OpenElement::Link { url, outer_link, first_span, first_figure });
                }
                Content::ImageStart { url, .. } if is_on_the_web(&url) => {
                    let message = "a picture on the web cannot be printed, since nothing is fetched";
                    let hint = "save it beside this file, and name that file";
                    self.remarks.warn(at, Diagnostic::new(message).hint(hint).misprint());
                    open_elements.push(OpenElement::PictureOnTheWeb);
                }
                Content::ImageStart { url, title } => {
                    open_elements.push(OpenElement::Figure { index: figures.len(), first_span });
                    figures.push(self.figure(&url, &title, at)?);
                }
                Content::End => {
                    let element = open_elements.pop().expect("the reader ends only what it has started");
                    builder.close(element, figures);
                }
                Content::FreshLine => builder.start_fresh_line(),
                Content::UnsupportedHtml => {
                    let message = "the layout, links and pictures of this HTML cannot be printed";
                    let hint = "use Markdown, or write `\\<` for the sign itself";
                    self.remarks.warn(at, Diagnostic::new(message).hint(hint).misprint());
                }
            }
        }
        Ok(())
    }

    /// Warns of text that looks like a mistyped link or footnote.
    fn warn_of_broken_markup(&mut self, text: &str, at: &Range<usize>) {
        if let Some(at) = self.find_unescaped("](", text, at) {
            let warning =
                Diagnostic::new("this is not a whole link or figure, so its signs would print")
                    .hint("write `[text](#name)`, `![Caption](field)` or `![Caption](field \"60%\")`; or `\\]` for the sign itself");
            self.remarks.warn(at, warning.misprint());
        }
        if let Some(at) = self.find_unescaped("[^", text, at) {
            let warning = Diagnostic::new("this footnote has no text, so its signs would print")
                .hint("give it a line of its own: `[^label]: The note.`; or write `\\[` for the sign itself");
            self.remarks.warn(at, warning.misprint());
        }
    }

    /// Returns the bytes of the source from `signs` to the end of `text`, if the text holds them. A backslash
    /// anywhere in the text shows that the writer meant them to print.
    fn find_unescaped(&self, signs: &str, text: &str, at: &Range<usize>) -> Option<Range<usize>> {
        // A backslash that escapes the first character lies just outside `at`.
        let start = self.source.text.floor_char_boundary(at.start.saturating_sub(1));
        let written = &self.source.text[start..at.end];
        if !text.contains(signs) || written.contains('\\') {
            return None;
        }
        Some(start + written.find(signs)?..at.end)
    }

    /// Returns where a link leads, or warns that a booklet cannot lead there.
    fn destination(&mut self, kind: LinkType, url: &str, at: Range<usize>) -> Option<Destination> {
        if kind == LinkType::Email {
            Some(Destination::Url(format!("mailto:{url}")))
        } else if let Some(name) = url.strip_prefix('#') {
            Some(Destination::Named(percent_decode_str(name).decode_utf8_lossy().to_lowercase(), at))
        } else if is_on_the_web(url) {
            Some(Destination::Url(url.to_owned()))
        } else {
            let message = format!("a booklet cannot link to {}, so only the words print", quoted(url));
            let hint = "link to a heading as `#name`, or to an address that starts with `https://`";
            self.remarks.warn(at, Diagnostic::new(message).hint(hint));
            None
        }
    }

    /// Makes the figure for `![Caption](name "title")`, without its caption yet. The title gives its width.
    fn figure(&mut self, name: &str, title: &str, at: Range<usize>) -> Result<Figure> {
        let name = name.to_lowercase();
        let known = &self.vocabulary.figures;
        if !known.contains(&name) {
            let error = Diagnostic::unknown("figure", &name, known.iter().map(String::as_str));
            return Err(self.source.locate(at, error));
        }
        let width_share = parse_width_share(title);
        if width_share.is_none() && !title.is_empty() {
            let message = format!("{} is not a width for a figure, so it is passed over", quoted(title));
            let hint = "give its share of the text's width, from \"25%\" to \"100%\"";
            self.remarks.warn(at, Diagnostic::new(message).hint(hint));
        }
        Ok(Figure { name, caption: Text::new(), width_share })
    }
}

/// Reads `60%` as 0.6.
fn parse_width_share(title: &str) -> Option<f64> {
    let percent: f64 = title.trim_end_matches('%').trim().replace(',', ".").parse().ok()?;
    (25.0..=100.0).contains(&percent).then_some(percent / 100.0)
}
