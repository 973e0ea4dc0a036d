//! The shop's own rules, and trying them on its past.

use std::sync::Arc;

use axum::{Extension, Json, extract::State};
use lealtad_pool::Pool;
use lealtad_projections::Reads;
use lealtad_service::{
    commands::{Applied, Commands, Edition, TheBusiness},
    program::ChangeProgram,
    simulation,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_axum::routes;

use super::{
    Routes,
    business::profile,
    extract::{Body, IfMatch, Manage, View},
    fields::{BAD_DAYS, DAYS_MAX},
    program_rules::{Program, TypedProgram},
    responses::{Projected, Tagged},
};
use crate::{
    fairness::Workloads,
    http::{LongRunning, Presence, Result, parse_fields},
};

const DEFAULT_DAYS: i64 = 90;

#[derive(Deserialize, ToSchema)]
struct SimulationRequest {
    /// Merged over today's.
    program: Option<TypedProgram>,
    /// From 1 to 366, and 90 when left out.
    days: Option<i64>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
struct Simulation {
    days: u32,
    visits: usize,
    /// These earn the quantity that they were given, even under rules that go by amount.
    visits_without_amount: usize,
    current: SimulatedFigures,
    draft: SimulatedFigures,
}

#[derive(Serialize, ToSchema)]
struct SimulatedFigures {
    stamps: i64,
    /// Cards filled.
    rewards: i64,
    gifts: i64,
    /// Stamps that lapsed.
    expired: i64,
}

pub fn routes() -> Routes {
    Routes::new().routes(routes!(get_program, change_program)).routes(routes!(simulate_program))
}

/// The programme
#[utoipa::path(get, path = "/businesses/{businessId}/program", responses((status = 200, body = Program)))]
async fn get_program(
    State(reads): State<Reads>,
    View(caller): View,
) -> Result<Tagged<Projected<Program>>> {
    let profile = profile(&reads, caller.business_id).await?;
    let goal = profile.value.business.card.stamps_per_reward;
    let edition = Edition::of_program(goal, &profile.value.business.program);
    Ok(Tagged(edition, profile.map(|profile| Program::new(goal, &profile.business.program)).into()))
}

/// Change the programme
#[utoipa::path(
    patch, path = "/businesses/{businessId}/program",
    params(IfMatch), request_body = TypedProgram, responses((status = 200, body = Program))
)]
async fn change_program(
    State(commands): State<Arc<Commands>>,
    Manage(caller): Manage,
    IfMatch(if_match): IfMatch,
    Body(body): Body<TypedProgram>,
) -> Result<Tagged<Json<Program>>> {
    let change = ChangeProgram { changes: body.parse()?, if_match };
    let Applied { position, state: business, .. } =
        commands.execute(&caller, change, TheBusiness).await?;
    let goal = business.card.stamps_per_reward;
    let mut program = Program::new(goal, &business.program);
    program.position = Some(position);
    Ok(Tagged(Edition::of_program(goal, &business.program), Json(program)))
}

/// Replay the last days under today's rules and under a draft. It writes nothing
#[utoipa::path(
    post, path = "/businesses/{businessId}/program/simulations",
    request_body = SimulationRequest, responses((status = 200, body = Simulation))
)]
async fn simulate_program(
    State(pool): State<Pool>,
    State(reads): State<Reads>,
    State(workloads): State<Arc<Workloads>>,
    Manage(caller): Manage,
    _: LongRunning,
    Extension(presence): Extension<Presence>,
    Body(body): Body<SimulationRequest>,
) -> Result<Json<Simulation>> {
    let asked = u32::try_from(body.days.unwrap_or(DEFAULT_DAYS)).ok();
    parse_fields! { days = asked.filter(|days| (1..=DAYS_MAX).contains(days)).ok_or(BAD_DAYS) }
    let changes = body.program.unwrap_or_default().parse()?;
    let work = async {
        let _turn = workloads.replays.take(caller.business_id).await?;
        simulation::simulate(&pool, &caller, changes, days, reads.now()).await
    };
    let simulation::Simulation { visits, visits_without_amount, current, draft } =
        presence.attend(work).await?;
    Ok(Json(Simulation {
        days,
        visits,
        visits_without_amount,
        current: current.into(),
        draft: draft.into(),
    }))
}

impl From<simulation::Figures> for SimulatedFigures {
    fn from(simulation::Figures { stamps, rewards, gifts, expired }: simulation::Figures) -> Self {
        Self { stamps, rewards, gifts, expired }
    }
}
