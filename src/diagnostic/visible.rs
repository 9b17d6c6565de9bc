//! Escapes a user's text, so that a terminal shows its control codes and does not obey them.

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
