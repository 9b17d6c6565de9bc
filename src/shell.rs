//! Quotes words for the commands that trikit prints, so that a user can paste them into a shell.

use std::ffi::OsStr;
use std::path::Path;

use crate::diagnostic::steers_a_terminal;

/// Writes a path as one argument of a command, whatever characters it holds.
pub fn argument(path: &Path) -> String {
    // A path that starts with a hyphen would be taken for a flag, so it gets `./` in front.
    let is_flag_like = path.as_os_str().as_encoded_bytes().starts_with(b"-");
    let path = if is_flag_like { &Path::new(".").join(path) } else { path };
    word(path.as_os_str())
}

/// Quotes a word if a shell would not take it as it is.
pub fn word(word: &OsStr) -> String {
    let text = word.to_string_lossy();
    let is_plain = |c: char| c.is_alphanumeric() || "._-/:,=".contains(c) || std::path::is_separator(c);
    if !text.is_empty() && text.chars().all(is_plain) {
        text.into_owned()
    } else if cfg!(windows) {
        quoted_for_windows(&text)
    } else if word.to_str().is_none() || text.contains(steers_a_terminal) {
        format!("$'{}'", word.as_encoded_bytes().escape_ascii())
    } else if text.contains(['$', '`', '"', '\\', '!']) {
        format!("'{}'", text.replace('\'', "'\\''"))
    } else {
        format!("\"{text}\"")
    }
}

/// Double quotes work in PowerShell and in the Command Prompt. Only PowerShell can quote all other signs.
fn quoted_for_windows(text: &str) -> String {
    if text.contains(['$', '`', '"', '“', '”', '„']) {
        let doubled = |sign: char| std::iter::repeat_n(sign, if "'‘’‚‛".contains(sign) { 2 } else { 1 });
        return format!("'{}'", String::from_iter(text.chars().flat_map(doubled)));
    }
    // A backslash before the closing quote would escape it.
    format!("\"{text}{}\"", if text.ends_with('\\') { "." } else { "" })
}

#[cfg(test)]
mod tests {
    #[test]
    fn windows_gets_quotes_that_expand_nothing() {
        for (text, quoted) in [
            ("My Game", r#""My Game""#),
            (r"My Game\", r#""My Game\.""#),
            ("Tom's $5 game", "'Tom''s $5 game'"),
        ] {
            assert_eq!(super::quoted_for_windows(text), quoted);
        }
    }
}
