/// A share rounded to a whole number, halves upward. Nothing of nothing is 0.
pub fn percent(count: i64, total: i64) -> i64 {
    (count * 200 + total).checked_div(total * 2).unwrap_or(0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentages_are_rounded_to_whole_numbers() {
        assert_eq!(
            [(0, 0), (1, 3), (2, 3), (1, 8), (5, 5)].map(|(count, total)| percent(count, total)),
            [0, 33, 67, 13, 100]
        );
    }
}
