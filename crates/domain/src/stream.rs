use std::{fmt, str::FromStr};

use lealtad_ids::CustomerRef;

const CUSTOMER_PREFIX: &str = "customer-";

/// The part of a business that an event is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Stream {
    Business,
    Survey,
    Customer(CustomerRef),
    /// The only stream of the platform's own log.
    Platform,
}

impl Stream {
    /// The start of the names of all customer streams whose ref starts with `ref_prefix`.
    pub fn customer_prefix(ref_prefix: &str) -> String {
        format!("{CUSTOMER_PREFIX}{ref_prefix}")
    }

    pub fn customer(self) -> Option<CustomerRef> {
        match self {
            Self::Customer(customer) => Some(customer),
            _ => None,
        }
    }
}

impl fmt::Display for Stream {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Business => formatter.write_str("business"),
            Self::Survey => formatter.write_str("survey"),
            Self::Platform => formatter.write_str("platform"),
            Self::Customer(customer) => write!(formatter, "{CUSTOMER_PREFIX}{}", customer.0),
        }
    }
}

impl FromStr for Stream {
    type Err = ();

    fn from_str(name: &str) -> Result<Self, ()> {
        match name {
            "business" => Ok(Self::Business),
            "survey" => Ok(Self::Survey),
            "platform" => Ok(Self::Platform),
            _ => {
                let customer = name.strip_prefix(CUSTOMER_PREFIX).ok_or(())?;
                Ok(Self::Customer(CustomerRef(customer.parse().map_err(drop)?)))
            }
        }
    }
}
