//! Numbers as people read them.

/// Rounds to `decimals` places and groups thousands: `12,345.60`.
pub fn fixed(value: f64, decimals: usize) -> String {
    if value.is_infinite() {
        return "∞".into();
    }
    let mut text = format!("{:.decimals$}", value.abs());
    let point = text.find('.').unwrap_or(text.len());
    for comma in (1..point).rev().skip(2).step_by(3) {
        text.insert(comma, ',');
    }
    let shows_a_digit = text.bytes().any(|digit| (b'1'..=b'9').contains(&digit));
    if value < 0.0 && shows_a_digit { format!("−{text}") } else { text }
}

/// With its thousands grouped.
pub fn whole(count: usize) -> String {
    fixed(count as f64, 0)
}

/// `1 step`, `2 steps`.
pub fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", whole(count), if count == 1 { "" } else { "s" })
}

/// Two decimals for small figures, none for large ones.
pub fn figure(value: f64) -> String {
    fixed(value, if value.abs() < 1000.0 { 2 } else { 0 })
}

/// Three significant digits, or the whole part if that is longer, without trailing zeros.
pub fn short(value: f64) -> String {
    let decimals = if value == 0.0 { 1.0 } else { (2.0 - libm::log10(value.abs()).floor()).clamp(1.0, 9.0) };
    fixed(value, decimals as usize).trim_end_matches('0').trim_end_matches('.').into()
}

/// A large count in few characters. Past a billion it is rounded up, so that a bound still holds.
pub fn rounded(value: f64) -> String {
    if value < 1e9 || value.is_infinite() {
        return fixed(value.ceil(), 0);
    }
    let exponent = libm::log10(value).floor();
    let raised = |digit: char| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize - '0' as usize);
    let power: String = exponent.to_string().chars().filter_map(raised).collect();
    format!("{:.1} × 10{power}", (value / libm::exp10(exponent - 1.0)).ceil() / 10.0)
}

/// Rounds outward to two decimals, so that the printed bracket still holds.
pub fn bracket(lower: f64, upper: f64) -> String {
    format!("{} to {}", fixed((lower * 100.0).floor() / 100.0, 2), fixed((upper * 100.0).ceil() / 100.0, 2))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_grouped_and_never_minus_zero() {
        let printed = [fixed(1234567.891, 2), fixed(999.6, 0), fixed(-1e-9, 2), fixed(-123.0, 0)];
        assert_eq!(printed, ["1,234,567.89", "1,000", "0.00", "−123"]);
        assert_eq!([rounded(1234.2), rounded(2.31e12)], ["1,235", "2.4 × 10¹²"]);
        assert_eq!([short(0.0), short(60.0), short(0.000_123_45), short(0.95)], ["0", "60", "0.000123", "0.95"]);
        assert_eq!(bracket(1.239, 1.241), "1.23 to 1.25");
    }
}
