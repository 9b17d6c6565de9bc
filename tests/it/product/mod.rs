//! Tests the product as a whole: its artwork, its guide, its command line, its docs, and the files of past
//! releases.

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
mod tutorials;
