//! Runs the stages in order, from a kit and options to files.
