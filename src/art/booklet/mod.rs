//! The rules booklet, typeset from Markdown.
