//! What a business is now: its card, plan, time zone, customer count and survey.

use std::collections::HashMap;

use async_trait::async_trait;
use lealtad_domain::{Event, Ledger, Moment, Replay, Stream, business::Business, survey::Survey};
use lealtad_eventlog::{Decoded, Projection, ProjectionError, Table, column};
use lealtad_pool::Connection;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sqlx::{PgExecutor, types::Json};
use uuid::Uuid;

use crate::{Read, Reads};

pub(crate) const NAME: &str = "business_profile";
pub(crate) const VERSION: i32 = 1;
const TABLE: Table = Table {
    name: "business_profiles",
    title: "Perfil del negocio",
    labels: &[
        ("at", "fecha de registro"),
        ("position", "evento de registro"),
        ("slug", "dirección pública"),
        ("customer_limit", "límite de clientes"),
        ("customer_count", "clientes"),
        ("time_zone", "zona horaria"),
        ("name", "nombre"),
        ("reward", "recompensa"),
        ("textColorScheme", "color del texto"),
        ("logoUrl", "logo"),
        ("stampsPerReward", "sellos por recompensa"),
        ("is_enabled", "encuesta activada"),
        ("banner_message", "mensaje del banner"),
        ("round", "encuesta"),
        ("surveyId", "encuesta"),
        ("question", "pregunta"),
        ("option1", "opción 1"),
        ("option2", "opción 2"),
    ],
};

pub(crate) struct BusinessProfiles;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Profile {
    pub business: Business,
    pub survey: Survey,
}

impl Reads {
    pub async fn profile(&self, business_id: Uuid) -> sqlx::Result<Read<Option<Profile>>> {
        Read::after(&self.profiles, business_id, find(&self.pool, business_id)).await
    }
}

pub(crate) async fn find(
    database: impl PgExecutor<'_>,
    business_id: Uuid,
) -> sqlx::Result<Option<Profile>> {
    let profile: Option<Json<Profile>> =
        sqlx::query_scalar("select profile from business_profiles where business_id = $1")
            .bind(business_id)
            .fetch_optional(database)
            .await?;
    Ok(profile.map(|profile| profile.0))
}

#[async_trait]
impl Projection<Event, Replay> for BusinessProfiles {
    fn name(&self) -> &'static str {
        NAME
    }

    fn version(&self) -> i32 {
        VERSION
    }

    fn tables(&self) -> &'static [&'static str] {
        &[TABLE.name]
    }

    async fn apply(
        &self,
        connection: &mut Connection,
        events: &[&Decoded<Event>],
    ) -> Result<(), ProjectionError> {
        let events: Vec<_> =
            events.iter().filter(|decoded| changes_profile(&decoded.event)).collect();
        if events.is_empty() {
            return Ok(());
        }
        let stored: Vec<(Uuid, Json<Profile>)> = sqlx::query_as(
            "select business_id, profile from business_profiles where business_id = any($1)",
        )
        .bind(column(&events, |decoded| decoded.business_id))
        .fetch_all(&mut *connection)
        .await?;
        let mut ledgers: HashMap<Uuid, Ledger> = (stored.into_iter())
            .map(|(id, Json(Profile { business, survey }))| {
                (id, Ledger { business, survey, ..Ledger::default() })
            })
            .collect();
        for Decoded { business_id, position, at, event, .. } in events {
            let ledger = ledgers.entry(*business_id).or_default();
            ledger.evolve(event, Moment { position: *position, at: *at });
            if ledger.business.registered.is_none() {
                return Err(ProjectionError::MissingRow(TABLE.name));
            }
        }
        let (business_ids, profiles): (Vec<Uuid>, Vec<String>) =
            ledgers.iter().map(|(id, ledger)| (*id, document(ledger).to_string())).unzip();
        sqlx::query(
            "insert into business_profiles select * from unnest($1::uuid[], $2::text[]::json[])
             on conflict (business_id) do update set profile = excluded.profile",
        )
        .bind(business_ids)
        .bind(profiles)
        .execute(connection)
        .await?;
        Ok(())
    }

    async fn compare(
        &self,
        connection: &mut Connection,
        business_id: Uuid,
        replayed: &Replay,
    ) -> sqlx::Result<Vec<String>> {
        let found: Vec<(Uuid, Value)> = sqlx::query_as(
            "select business_id, profile from business_profiles where business_id = $1",
        )
        .bind(business_id)
        .fetch_all(connection)
        .await?;
        let ledger = &replayed.ledger;
        Ok(TABLE.differences(
            ledger.business.registered.map(|_| (business_id, document(ledger))),
            found,
        ))
    }
}

fn changes_profile(event: &Event) -> bool {
    Ledger::streams_changed_by(event)
        .iter()
        .any(|stream| matches!(stream, Stream::Business | Stream::Survey))
}

fn document(ledger: &Ledger) -> Value {
    let profile = Profile { business: ledger.business.clone(), survey: ledger.survey.clone() };
    serde_json::to_value(profile).expect("profiles are plain data")
}
