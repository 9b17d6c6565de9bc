//! The artwork, the guide, the command line and the docs.

mod artwork;
mod command_line;
mod guide;
mod reference;
mod released_formats;
mod scripts;
mod structure;
