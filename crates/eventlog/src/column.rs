/// One cell of every row: the array that `unnest` turns back into a column of a set-based statement.
///
/// The SQL macros know only arrays of owned values without nulls. Any other is passed with a cast to
/// its own type, such as `as Vec<&str>`.
pub fn column<'a, Row, Cell>(rows: &'a [Row], cell: impl Fn(&'a Row) -> Cell) -> Vec<Cell> {
    rows.iter().map(cell).collect()
}
