use std::sync::Arc;

use axum::{Json, extract::State};
use chrono::NaiveDate;
use lealtad_domain::{business::BillingState, values::Plan};
use lealtad_service::{
    access::Right,
    billing::PaymentLink,
    commands::{Applied, Commands, TheBusiness},
};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{Routes, extract::Govern};
use crate::http::Result;

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Billing {
    plan: Plan,
    #[schema(required)]
    paid_until: Option<NaiveDate>,
    state: BillingState,
    /// Null on the free plan, or where the operator has given none.
    #[schema(required)]
    payment_link: Option<String>,
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_billing))
}

/// Until when the plan is paid, and where to pay
#[utoipa::path(get, path = "/businesses/{businessId}/billing", responses((status = 200, body = Billing)))]
async fn get_billing(
    State(commands): State<Arc<Commands>>,
    State(payment_link): State<Option<PaymentLink>>,
    Govern(caller): Govern,
) -> Result<Json<Billing>> {
    let Applied { state: business, at, .. } =
        commands.look(&caller, Right::Govern, TheBusiness).await?;
    Ok(Json(Billing {
        plan: business.plan,
        paid_until: business.paid_until,
        state: BillingState::of(business.paid_until, at),
        payment_link: payment_link.and_then(|link| link.of(caller.business_id, &business)),
    }))
}
