//! The artwork, the guide, the command line and the docs.

mod artwork;
mod command_line;
mod contrast;
mod frozen_folders;
mod guide;
mod large_print;
mod reference;
mod released_formats;
mod scripts;
mod sets;
mod structure;
