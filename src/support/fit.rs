//! The exponent of a power law.

/// The least-squares slope of log y against log x. `None` unless two points with different x are positive.
pub fn log_log_slope(points: impl Iterator<Item = (f64, f64)>) -> Option<f64> {
    let logs: Vec<_> = points.filter(|&(x, y)| x > 0.0 && y > 0.0).map(|(x, y)| (libm::log(x), libm::log(y))).collect();
    let mean = logs.iter().map(|point| point.0).sum::<f64>() / logs.len() as f64;
    let spread: f64 = logs.iter().map(|(x, _)| (x - mean) * (x - mean)).sum();
    (spread > 1e-12).then(|| logs.iter().map(|(x, y)| (x - mean) * y).sum::<f64>() / spread)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_power_law_gives_its_exponent() {
        let slope = log_log_slope((0..50).map(f64::from).map(|x| (x, 7.0 * x.powf(0.75))));
        assert!((slope.unwrap() - 0.75).abs() < 1e-12);
        assert_eq!(log_log_slope([(0.0, 0.0), (3.0, 1.0)].into_iter()), None);
    }
}
