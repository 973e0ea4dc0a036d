pub const PAGE_ITEMS: usize = 25;

#[derive(Debug)]
pub struct Page<T, Cursor> {
    pub items: Vec<T>,
    pub next: Option<Cursor>,
}

impl<T, Cursor> Page<T, Cursor> {
    /// What a query asks for: the one row more tells whether another page follows.
    pub(crate) const ROWS_TO_FETCH: i64 = PAGE_ITEMS as i64 + 1;

    pub(crate) fn of(mut items: Vec<T>, cursor: impl Fn(&T) -> Cursor) -> Self {
        let next = (items.len() > PAGE_ITEMS).then(|| cursor(&items[PAGE_ITEMS - 1]));
        items.truncate(PAGE_ITEMS);
        Self { items, next }
    }
}
