//! Applies Excel's number formats, such as `000`, `#,##0.00` and `0%`.

/// Excel keeps this many digits, so 1.005 rounds up although the nearest double lies below it.
const PRECISION: usize = 15;
const LONGEST_CODE: usize = 255;

/// One section of a format. Semicolons separate those for positive numbers, negative numbers and zero.
#[derive(Default)]
struct Section {
    /// The text that is printed before the number.
    before: String,
    /// The run of `0`, `#`, `?`, `,` and `.`.
    digits: String,
    /// Whether the section says `General` or `@` in place of digits.
    is_general: bool,
    /// The text that is printed after the number.
    after: String,
    is_percent: bool,
}

/// Returns `number` as the format `code` shows it, or `None` if the format has a fraction, an exponent, a
/// condition or text between its digits.
pub fn apply(code: &str, number: f64) -> Option<String> {
    if !number.is_finite() || code.len() > LONGEST_CODE {
        return None;
    }
    let sections = parse(if code.is_empty() { "General" } else { code })?;
    // A section for negative numbers brings its own sign.
    let (section, needs_minus) = match &sections[..] {
        [_, negative, ..] if number < 0.0 => (negative, false),
        [_, _, zero, ..] if number == 0.0 => (zero, false),
        _ => (sections.first()?, number < 0.0),
    };
    let digits = section.write_digits(number.abs());
    let rounds_to_zero = !digits.contains(|digit| matches!(digit, '1'..='9'));
    let sign = if needs_minus && !rounds_to_zero { "-" } else { "" };
    Some(format!("{sign}{}{digits}{}", section.before, section.after))
}

/// Writes a number as a cell without a format shows it: with ten digits, or all that stand before the point.
pub fn general(number: f64) -> String {
    if !number.is_finite() {
        return number.to_string();
    }
    let whole_digits = if number == 0.0 { 1 } else { number.abs().log10().floor() as i32 + 1 };
    let (whole, fraction) = rounded(number.abs(), 0, (10 - whole_digits).max(0) as usize);
    let sign = if number < 0.0 { "-" } else { "" };
    match fraction.trim_end_matches('0') {
        "" => format!("{sign}{whole:0>1}"),
        fraction => format!("{sign}{whole:0>1}.{fraction}"),
    }
}

fn parse(code: &str) -> Option<Vec<Section>> {
    let mut sections = Vec::new();
    let mut section = Section::default();
    let code = code.replace("General", "@").replace("GENERAL", "@");
    let mut chars = code.chars();
    while let Some(c) = chars.next() {
        let mut up_to = |end: char| chars.by_ref().take_while(|c| *c != end).collect::<String>();
        let literal = match c {
            ';' => {
                sections.push(std::mem::take(&mut section));
                continue;
            }
            '0' | '#' | '?' | '.' | ',' if section.after.is_empty() => {
                section.digits.push(c);
                continue;
            }
            '@' => {
                section.is_general = true;
                continue;
            }
            '"' => up_to('"'),
            '[' => bracketed(&up_to(']'))?,
            '\\' => chars.next()?.to_string(),
            // These pad the cell with the next character or with its width, and print nothing on a card.
            '_' | '*' => {
                chars.next()?;
                String::new()
            }
            '0' | '#' | '?' | '/' => return None,
            _ if c.is_ascii_alphabetic() => return None,
            _ => c.to_string(),
        };
        section.is_percent |= c == '%';
        let has_number = section.is_general || !section.digits.is_empty();
        if has_number {
            section.after += &literal;
        } else {
            section.before += &literal;
        }
    }
    sections.push(section);
    Some(sections)
}

/// Returns the text that a bracket prints: `€` for `[$€-407]`, and nothing for `[Red]`. A condition gives
/// `None`.
fn bracketed(inside: &str) -> Option<String> {
    match inside.strip_prefix('$') {
        Some(currency) => currency.split('-').next().map(str::to_owned),
        None => inside.starts_with(char::is_alphabetic).then(String::new),
    }
}

impl Section {
    /// Writes a number that is not negative, without the text around it.
    fn write_digits(&self, number: f64) -> String {
        if self.is_general {
            return general(number);
        }
        if self.digits.is_empty() {
            return String::new();
        }
        // A percent sign multiplies the number by 100, and each comma at the end divides it by 1000.
        let pattern = self.digits.trim_end_matches(',');
        let trailing_commas = (self.digits.len() - pattern.len()) as i32;
        let percent_shift = if self.is_percent { 2 } else { 0 };
        let (whole_pattern, fraction_pattern) = pattern.split_once('.').unwrap_or((pattern, ""));
        let (whole, fraction) = rounded(number, percent_shift - 3 * trailing_commas, fraction_pattern.len());

        // A `0` in the pattern is a digit that always prints.
        let least_digits = whole_pattern.trim_start_matches(['#', '?', ',']).replace(',', "").len();
        let mut text = format!("{whole:0>least_digits$}");
        if whole_pattern.contains(',') {
            insert_thousands_separators(&mut text);
        }
        if pattern.contains('.') {
            let least_decimals = fraction_pattern.rfind('0').map_or(0, |at| at + 1);
            text += &format!(".{:0<least_decimals$}", fraction.trim_end_matches('0'));
        }
        text
    }
}

fn insert_thousands_separators(digits: &mut String) {
    let mut at = digits.len();
    while at > 3 {
        at -= 3;
        digits.insert(at, ',');
    }
}

/// Rounds `number` × 10^`shift` to `decimals` places. Returns the digits before the point, without leading
/// zeros, and those after it.
///
/// It works on the decimal digits that Excel keeps, since rounding the binary number would differ from Excel.
fn rounded(number: f64, shift: i32, decimals: usize) -> (String, String) {
    let scientific = format!("{number:.0$e}", PRECISION - 1).replace('.', "");
    let (significand, exponent) = scientific.split_once('e').unwrap_or_default();
    let significand: u64 = significand.parse().unwrap_or(0);
    let exponent: i32 = exponent.parse().unwrap_or(0);
    // The digits wanted are those of `significand` × 10^`power`, rounded to a whole number.
    let power = exponent + shift + decimals as i32 + 1 - PRECISION as i32;
    let digits = if power >= 0 {
        format!("{significand}{}", "0".repeat(power as usize))
    } else if let Some(divisor) = 10_u64.checked_pow(power.unsigned_abs()) {
        ((significand + divisor / 2) / divisor).to_string()
    } else {
        // The number is so small that it rounds to zero.
        String::new()
    };
    let digits = format!("{digits:0>decimals$}");
    let (whole, fraction) = digits.split_at(digits.len() - decimals);
    (whole.trim_start_matches('0').to_owned(), fraction.to_owned())
}
