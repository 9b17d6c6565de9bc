//! Arguments of the commands that are printed for pasting.

use std::path::Path;

use crate::diagnostic::steers_a_terminal;

/// A path as one word of a command, whatever it holds.
pub fn argument(path: &Path) -> String {
    // It would be taken for a flag.
    let is_flag_like = path.as_os_str().as_encoded_bytes().starts_with(b"-");
    let path = if is_flag_like { &Path::new(".").join(path) } else { path };
    let text = path.to_string_lossy();
    let is_plain =
        |sign: char| sign.is_alphanumeric() || "._-/:".contains(sign) || std::path::is_separator(sign);
    if !text.is_empty() && text.chars().all(is_plain) {
        text.into_owned()
    } else if cfg!(windows) {
        format!("\"{text}\"")
    } else if path.to_str().is_none() || text.contains(steers_a_terminal) {
        format!("$'{}'", path.as_os_str().as_encoded_bytes().escape_ascii())
    } else if text.contains(['$', '`', '"', '\\', '!']) {
        format!("'{}'", text.replace('\'', "'\\''"))
    } else {
        format!("\"{text}\"")
    }
}
