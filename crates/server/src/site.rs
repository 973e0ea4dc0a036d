use serde::Serialize;
use utoipa::ToSchema;

/// The installation, as its pages present it.
#[derive(Clone, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Site {
    pub version: &'static str,
    #[schema(required)]
    pub operator_name: Option<String>,
    #[schema(required)]
    pub operator_email: Option<String>,
    pub preview: bool,
    /// Its businesses are fictional.
    pub demo: bool,
    /// With no slash at the end. Null when none is set.
    #[schema(required)]
    pub public_url: Option<String>,
}
