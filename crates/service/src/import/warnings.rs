use std::collections::BTreeMap;

/// Past these, the warnings of one kind are counted and not listed.
const LISTED_PER_CODE_MAX: usize = 10_000;

/// Something in the file that is not imported, or that was open to doubt.
pub struct Warning {
    /// `None` for a whole column, sheet or file.
    pub row: Option<usize>,
    pub code: &'static str,
    pub detail: String,
}

#[derive(Default)]
pub struct Warnings {
    listed: Vec<Warning>,
    counts: BTreeMap<&'static str, usize>,
}

impl Warnings {
    pub fn add(&mut self, row: Option<usize>, code: &'static str, detail: String) {
        let count = self.counts.entry(code).or_default();
        *count += 1;
        if *count <= LISTED_PER_CODE_MAX {
            self.listed.push(Warning { row, code, detail });
        }
    }

    /// Those about no row first.
    pub fn into_list(mut self) -> Vec<Warning> {
        for (code, count) in self.counts {
            if let Some(first) = self
                .listed
                .iter()
                .find(|warning| warning.code == code)
                .filter(|_| count > LISTED_PER_CODE_MAX)
            {
                let detail = format!(
                    "Hay {} avisos más como este: {}",
                    count - LISTED_PER_CODE_MAX,
                    first.detail
                );
                self.listed.push(Warning { row: None, code, detail });
            }
        }
        self.listed.sort_by_key(|warning| warning.row);
        self.listed
    }
}
