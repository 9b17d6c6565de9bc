//! Keeps a user's text from steering a terminal, or from breaking an XML file.

/// XML has no way to write these two characters.
pub const NOT_IN_XML: [char; 2] = ['\u{FFFE}', '\u{FFFF}'];

/// Replaces control characters, and others that XML cannot hold, with spaces.
pub fn printable(text: &str) -> String {
    text.replace(|character: char| character.is_control() || NOT_IN_XML.contains(&character), " ")
}

/// Whether this is a control code, or a mark that reorders the text after it.
pub fn steers_a_terminal(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Escapes each character that steers a terminal as TOML and JSON do: `\u001b`. Line breaks are escaped too.
pub fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if steers_a_terminal(character) {
            shown += &format!("\\u{:04x}", u32::from(character))
        } else {
            shown.push(character)
        }
    }
    shown
}
