//! The command line, the guide and the docs.
