//! Excel's number formats, such as `000`, `#,##0.00` and `0%`.

/// Excel keeps this many digits, so 1.005 rounds up although the nearest double lies below it.
const PRECISION: usize = 15;
const LONGEST_CODE: usize = 255;

/// One of a format's sections, which are for positive numbers, negative ones and zero.
#[derive(Default)]
struct Section {
    before: String,
    /// The run of `0`, `#`, `?`, `,` and `.`.
    digits: String,
    is_general: bool,
    after: String,
    is_percent: bool,
}

/// `None` for fractions, exponents, conditions and text between digits.
pub fn apply(code: &str, number: f64) -> Option<String> {
    if !number.is_finite() || code.len() > LONGEST_CODE {
        return None;
    }
    let sections = parse(if code.is_empty() { "General" } else { code })?;
    let (section, has_sign) = match &sections[..] {
        [_, negative, ..] if number < 0.0 => (negative, false),
        [_, _, zero, ..] if number == 0.0 => (zero, false),
        _ => (sections.first()?, number < 0.0),
    };
    let digits = match section {
        Section { is_general: true, .. } => general(number.abs()),
        _ if section.digits.is_empty() => String::new(),
        _ => section.fill(number.abs()),
    };
    let sign = if has_sign && digits.contains(|c| ('1'..='9').contains(&c)) { "-" } else { "" };
    Some(format!("{sign}{}{digits}{}", section.before, section.after))
}

/// As a cell without a format shows it: ten digits, or all that stand before the point.
pub fn general(number: f64) -> String {
    if !number.is_finite() {
        return number.to_string();
    }
    let whole_digits = if number == 0.0 { 1 } else { number.abs().log10().floor() as i32 + 1 };
    let (whole, fraction) = rounded(number.abs(), 0, (10 - whole_digits).max(0) as usize);
    let sign = if number < 0.0 { "-" } else { "" };
    format!("{sign}{whole:0>1}.{}", fraction.trim_end_matches('0')).trim_end_matches('.').to_owned()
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
            // Room for a character, and one that fills the cell.
            '_' | '*' => chars.next().map(|_| String::new())?,
            '0' | '#' | '?' | '/' => return None,
            _ if c.is_ascii_alphabetic() => return None,
            _ => c.to_string(),
        };
        section.is_percent |= c == '%';
        let has_number = section.is_general || !section.digits.is_empty();
        if has_number { &mut section.after } else { &mut section.before }.push_str(&literal);
    }
    sections.push(section);
    Some(sections)
}

/// What `[$€-407]` or `[Red]` prints. `None` for a condition.
fn bracketed(inside: &str) -> Option<String> {
    match inside.strip_prefix('$') {
        Some(currency) => currency.split('-').next().map(str::to_owned),
        None => inside.starts_with(char::is_alphabetic).then(String::new),
    }
}

impl Section {
    fn fill(&self, number: f64) -> String {
        // Each comma at the end counts in thousands.
        let pattern = self.digits.trim_end_matches(',');
        let shift = 2 * i32::from(self.is_percent) - 3 * (self.digits.len() - pattern.len()) as i32;
        let (whole_pattern, fraction_pattern) = pattern.split_once('.').unwrap_or((pattern, ""));
        let (whole, fraction) = rounded(number, shift, fraction_pattern.len());

        let width = whole_pattern.trim_start_matches(['#', '?', ',']).replace(',', "").len();
        let mut text = format!("{whole:0>width$}");
        if whole_pattern.contains(',') {
            (1..text.len()).rev().skip(2).step_by(3).for_each(|at| text.insert(at, ','));
        }
        if pattern.contains('.') {
            let least = fraction_pattern.rfind('0').map_or(0, |at| at + 1);
            text += &format!(".{:0<least$}", fraction.trim_end_matches('0'));
        }
        text
    }
}

/// The digits of `number` × 10^`shift` before the point, without leading zeros, and `decimals` after it.
fn rounded(number: f64, shift: i32, decimals: usize) -> (String, String) {
    let scientific = format!("{number:.0$e}", PRECISION - 1).replace('.', "");
    let (digits, exponent) = scientific.split_once('e').unwrap_or_default();
    let digits: u64 = digits.parse().unwrap_or(0);
    let exponent: i32 = exponent.parse().unwrap_or(0);
    let zeros = exponent + shift + decimals as i32 + 1 - PRECISION as i32;
    let all = match 10_u64.checked_pow(zeros.unsigned_abs()) {
        _ if zeros >= 0 => format!("{digits}{}", "0".repeat(zeros as usize)),
        Some(unit) => ((digits + unit / 2) / unit).to_string(),
        None => String::new(),
    };
    let all = format!("{all:0>decimals$}");
    let (whole, fraction) = all.split_at(all.len() - decimals);
    (whole.trim_start_matches('0').to_owned(), fraction.to_owned())
}
