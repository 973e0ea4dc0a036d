use super::{fold, parsed_string};

parsed_string! {
    /// The business's part of its public address. It never changes.
    Slug
}

impl Slug {
    pub fn from_name(business_name: &str) -> Self {
        let kept: String = fold(business_name)
            .chars()
            .filter(|&c| c.is_ascii_alphanumeric() || c == ' ' || c == '-')
            .collect();
        let words: Vec<&str> = kept.split([' ', '-']).filter(|word| !word.is_empty()).collect();
        Self(if words.is_empty() { "negocio".to_owned() } else { words.join("-") })
    }

    /// The slug to try after `collisions` earlier candidates were taken.
    pub fn candidate(&self, collisions: u32) -> Self {
        if collisions == 0 { self.clone() } else { Self(format!("{}-{collisions}", self.0)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slug_is_the_name_in_plain_letters() {
        for (name, slug) in [
            ("  Café La Niña ", "cafe-la-nina"),
            ("Tacos & Más -- Centro!", "tacos-mas-centro"),
            ("D'Luis 24/7", "dluis-247"),
            ("☕ ☕", "negocio"),
        ] {
            assert_eq!(Slug::from_name(name).as_str(), slug);
        }
    }

    #[test]
    fn collisions_add_a_number() {
        let slug = Slug::from_name("Café");
        assert_eq!(
            [0, 1, 2].map(|n| String::from(slug.candidate(n))),
            ["cafe", "cafe-1", "cafe-2"]
        );
    }
}
