//! What a business is now: its card, plan, time zone, customer count and survey.

mod profile;
mod row;
#[cfg(test)]
mod tests;

use std::collections::HashMap;

use async_trait::async_trait;
use lealtad_domain::{BusinessId, Event, Replay};
use lealtad_eventlog::{Decoded, Projection, ProjectionError, Table, column};
use lealtad_pool::Connection;
pub use profile::{BusinessProfile, Profile};
use row::Row;

use crate::{Read, Reads};

pub(crate) const NAME: &str = "business_profile";
pub(crate) const VERSION: i32 = 1;
const TABLE: Table = Table {
    name: "business_profiles",
    title: "Perfil del negocio",
    labels: &[
        ("registered_at", "fecha de registro"),
        ("slug", "dirección pública"),
        ("customer_limit", "límite de clientes"),
        ("customer_count", "clientes"),
        ("time_zone", "zona horaria"),
        ("name", "nombre"),
        ("reward", "recompensa"),
        ("text_color_scheme", "color del texto"),
        ("logo_url", "logo"),
        ("stamps_per_reward", "sellos por recompensa"),
        ("logo_id", "logo subido"),
        ("stamp_icon", "ícono del sello"),
        ("stamp_picture_id", "imagen del sello"),
        ("hides_lealtad", "sin la marca Lealtad"),
        ("milestones", "regalos en la tarjeta"),
        ("bonuses", "sellos extra"),
        ("centavos_per_stamp", "centavos por sello"),
        ("welcome_gift", "regalo de bienvenida"),
        ("birthday_gift", "regalo de cumpleaños"),
        ("expiry_months", "meses de vigencia"),
        ("expiry_tightened_at", "inicio de la vigencia"),
        ("minutes_between_visits", "minutos entre visitas"),
        ("stamps_per_day", "sellos por día"),
        ("transfer_to", "traspaso a"),
        ("transfer_offered_at", "fecha del traspaso"),
        ("closed_at", "fecha de cierre"),
        ("survey_is_enabled", "encuesta activada"),
        ("banner_message", "mensaje del banner"),
        ("survey_id", "encuesta"),
        ("question", "pregunta"),
        ("option1", "opción 1"),
        ("option2", "opción 2"),
    ],
};

pub(crate) struct BusinessProfiles;

/// A row that cannot be read is a [`sqlx::Error::ColumnDecode`].
pub async fn find(reads: &Reads, business_id: BusinessId) -> sqlx::Result<Read<Option<Profile>>> {
    let profile = async {
        let row = row::load(reads.pool(), &[business_id]).await?.pop();
        row.map(Row::into_profile).transpose()
    };
    reads.after(&[NAME], business_id, profile).await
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
            events.iter().filter(|decoded| Profile::may_change_with(&decoded.event)).collect();
        if events.is_empty() {
            return Ok(());
        }
        let business_ids = column(&events, |decoded| decoded.business_id);
        let mut profiles = HashMap::new();
        for row in row::load(&mut *connection, &business_ids).await? {
            profiles.insert(row.business_id, row.into_profile()?);
        }
        for Decoded { business_id, at, event, .. } in events {
            if let Some(profile) = Profile::started_by(event, *at) {
                profiles.insert(*business_id, profile);
            }
            profiles
                .get_mut(business_id)
                .ok_or(ProjectionError::MissingRow(TABLE.name))?
                .apply(event, *at);
        }
        let rows: Vec<Row> =
            profiles.into_iter().map(|(id, profile)| Row::new(id, profile)).collect();
        Ok(row::save(connection, &rows).await?)
    }

    async fn compare(
        &self,
        connection: &mut Connection,
        business_id: BusinessId,
        replayed: &Replay,
    ) -> sqlx::Result<Vec<String>> {
        let found = row::load(connection, &[business_id]).await?;
        let (business, survey) = (&replayed.ledger.business, &replayed.ledger.survey);
        let profile = Profile { business: business.into(), survey: survey.clone() };
        let expected = business.registered.map(|_| Row::new(business_id, profile));
        let keyed = |row| (business_id, row);
        Ok(TABLE.differences(expected.map(keyed), found.into_iter().map(keyed)))
    }
}
