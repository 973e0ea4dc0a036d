use serde::{Deserialize, Serialize};

/// What a column can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "camelCase")]
#[schema(as = ImportField)]
pub enum Field {
    Name,
    FirstName,
    MiddleName,
    LastName,
    Phone,
    Email,
    Stamps,
}
