/// One cell of every row: the array that `unnest` turns back into a column of a set-based statement.
pub fn column<'a, Row, Cell>(rows: &'a [Row], cell: impl Fn(&'a Row) -> Cell) -> Vec<Cell> {
    rows.iter().map(cell).collect()
}
