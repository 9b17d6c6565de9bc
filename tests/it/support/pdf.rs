//! Reads written PDFs with a renderer that trikit does not write with.
