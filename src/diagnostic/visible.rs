//! A user's text as a terminal can show it, without obeying it.

/// A control code, or a mark that reorders the text after it.
pub fn steers_a_terminal(sign: char) -> bool {
    sign.is_control() || matches!(sign, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// On one line, with each such sign spelled as TOML and JSON spell it: `\u001b`.
pub fn visible(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for sign in text.chars() {
        if steers_a_terminal(sign) {
            shown += &format!("\\u{:04x}", u32::from(sign))
        } else {
            shown.push(sign)
        }
    }
    shown
}
