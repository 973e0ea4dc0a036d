use serde::{Deserialize, Serialize};

use super::{Invalid, parsed_string};

parsed_string! {
    /// `#RRGGBB`.
    Color
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum TextColorScheme {
    #[default]
    Dark,
    Light,
}

impl TextColorScheme {
    pub fn parse(typed: &str) -> Result<Self, Invalid> {
        match typed.trim().to_lowercase().as_str() {
            "dark" => Ok(Self::Dark),
            "light" => Ok(Self::Light),
            _ => Err(Invalid::NotOneOf("dark, light")),
        }
    }
}

impl Color {
    pub fn parse(typed: &str) -> Result<Self, Invalid> {
        let digits = typed.trim().strip_prefix('#').unwrap_or(typed.trim());
        if !digits.chars().all(|c| c.is_ascii_hexdigit()) {
            return Err(Invalid::Color);
        }
        match digits.len() {
            6 => Ok(Self(format!("#{digits}"))),
            3 => Ok(Self(digits.chars().fold("#".to_owned(), |color, c| format!("{color}{c}{c}")))),
            _ => Err(Invalid::Color),
        }
    }

    pub(crate) fn cream() -> Self {
        Self("#FEF3C7".to_owned())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colors_are_hexadecimal_and_nothing_else() {
        assert_eq!(Color::parse(" 7C2D12").unwrap().as_str(), "#7C2D12");
        assert_eq!(Color::parse("#fa0").unwrap().as_str(), "#ffaa00");
        for typed in ["", "red", "#12345", "#123456;background:url(x)"] {
            assert_eq!(Color::parse(typed), Err(Invalid::Color), "{typed}");
        }
    }
}
