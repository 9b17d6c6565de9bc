//! Pages from made-up Markdown.
