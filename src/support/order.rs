//! Sorting by a number. Each call of `sort_by` would put a sort of its own into the page's module, and these share one.

/// Stable and rising, in the order of [`f64::total_cmp`].
pub fn sort_by_number<T>(items: &mut [T], number: impl Fn(&T) -> f64) {
    items.sort_by_cached_key(|item| {
        let number = number(item);
        if number.is_sign_negative() { !number.to_bits() } else { number.to_bits() | 1 << 63 }
    });
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing;

    proptest! {
        #![proptest_config(testing::cases(50))]
        #[test]
        fn the_order_is_that_of_a_stable_sort_by_total_cmp(numbers in prop::collection::vec(prop::num::f64::ANY, 0..60)) {
            let mut ours: Vec<_> = (0..numbers.len()).collect();
            let mut plain = ours.clone();
            sort_by_number(&mut ours, |&place| numbers[place]);
            plain.sort_by(|&a, &b| numbers[a].total_cmp(&numbers[b]));
            prop_assert_eq!(ours, plain);
        }
    }
}
