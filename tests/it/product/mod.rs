//! The artwork, the guide, the command line and the docs.

mod artwork;
mod command_line;
mod guide;
mod released_formats;
mod structure;
