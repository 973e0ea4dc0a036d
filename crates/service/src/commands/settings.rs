//! A business's settings. What its privacy notice says of it is kept beside the log, not in it.

use chrono_tz::Tz;
use lealtad_domain::{Command, business::BusinessCommand, values::Text};
use lealtad_eventlog::Actor;
use serde::Serialize;
use sqlx::{FromRow, PgExecutor};
use uuid::Uuid;

use super::batch::{Batch, Stop};
use crate::{Result, Service};

/// `None` keeps a setting as it is.
#[derive(Default, Serialize)]
pub struct SettingChanges {
    pub time_zone: Option<Tz>,
    pub address: Option<Text>,
    pub privacy_contact: Option<Text>,
}

#[derive(Clone, Default, PartialEq, FromRow)]
pub struct PrivacyDetails {
    pub address: String,
    pub privacy_contact: String,
}

impl Service {
    pub async fn privacy_details(&self, business_id: Uuid) -> Result<PrivacyDetails> {
        Ok(find(self.pool(), business_id).await?)
    }
}

impl Batch<'_> {
    pub async fn change_settings(
        &mut self,
        id: Uuid,
        actor: &Actor,
        changes: &SettingChanges,
    ) -> Result<(), Stop> {
        self.perform(
            id,
            actor,
            Command::Business(BusinessCommand::ChangeTimeZone(changes.time_zone)),
        )?;
        let before = find(self.append.connection(), id).await?;
        let kept = before.clone();
        let after = PrivacyDetails {
            address: changes.address.clone().map_or(kept.address, String::from),
            privacy_contact: changes
                .privacy_contact
                .clone()
                .map_or(kept.privacy_contact, String::from),
        };
        if after == before {
            return Ok(());
        }
        self.perform(id, actor, Command::Business(BusinessCommand::ChangePrivacyDetails))?;
        sqlx::query(
            "insert into privacy_details values ($1, $2, $3)
             on conflict (business_id) do update set address = $2, privacy_contact = $3",
        )
        .bind(id)
        .bind(after.address)
        .bind(after.privacy_contact)
        .execute(self.append.connection())
        .await?;
        Ok(())
    }
}

pub(super) async fn find(
    database: impl PgExecutor<'_>,
    business_id: Uuid,
) -> sqlx::Result<PrivacyDetails> {
    let details = sqlx::query_as("select * from privacy_details where business_id = $1");
    Ok(details.bind(business_id).fetch_optional(database).await?.unwrap_or_default())
}
