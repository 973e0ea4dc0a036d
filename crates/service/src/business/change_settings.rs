use async_trait::async_trait;
use chrono_tz::Tz;
use lealtad_domain::{Event, business::BusinessEvent, values::Text};

use super::{PrivacyDetails, Settings, TheSettings};
use crate::{
    Result,
    access::Right,
    commands::{Command, Fingerprint, IfMatch, Locked, Occasion, Unchanged, object},
};

/// `None` keeps a setting as it is.
#[derive(Default)]
pub struct ChangeSettings {
    pub time_zone: Option<Tz>,
    pub address: Option<Text>,
    pub privacy_contact: Option<Text>,
    pub if_match: IfMatch,
}

#[async_trait]
impl Command for ChangeSettings {
    type Reads = Unchanged<TheSettings>;

    fn right(&self) -> Right {
        Right::Manage
    }

    fn fingerprint(&self) -> Fingerprint {
        let Self { time_zone, address, privacy_contact, .. } = self;
        let changes = object! { "time_zone": time_zone, "address": address, "privacy_contact": privacy_contact };
        object! { "Settings": changes }
    }

    fn reads(&self) -> Self::Reads {
        Unchanged(TheSettings, self.if_match.clone())
    }

    fn decide(&self, settings: &Settings, _: Occasion) -> Result<Vec<Event>> {
        let new_zone = self.time_zone.filter(|&zone| zone != settings.business.time_zone);
        let events = [
            new_zone.map(|time_zone| BusinessEvent::TimeZoneChanged { time_zone }),
            self.new_privacy(&settings.privacy).map(|_| BusinessEvent::PrivacyDetailsChanged {}),
        ];
        Ok(events.into_iter().flatten().map(Event::Business).collect())
    }

    async fn write_beside(
        &self,
        settings: &Settings,
        business: &mut Locked<'_, '_>,
    ) -> sqlx::Result<()> {
        let Some(privacy) = self.new_privacy(&settings.privacy) else { return Ok(()) };
        sqlx::query!(
            "insert into privacy_details (business_id, address, privacy_contact) values ($1, $2, $3)
             on conflict (business_id) do update set address = $2, privacy_contact = $3",
            business.id.0,
            privacy.address,
            privacy.privacy_contact,
        )
        .execute(business.connection())
        .await?;
        Ok(())
    }
}

impl ChangeSettings {
    /// `None` if they stay as they are.
    fn new_privacy(&self, before: &PrivacyDetails) -> Option<PrivacyDetails> {
        let kept = before.clone();
        let after = PrivacyDetails {
            address: self.address.clone().map_or(kept.address, String::from),
            privacy_contact: self
                .privacy_contact
                .clone()
                .map_or(kept.privacy_contact, String::from),
        };
        (after != *before).then_some(after)
    }
}

#[cfg(test)]
mod tests {
    use lealtad_domain::business::DEFAULT_TIME_ZONE;

    use super::*;
    use crate::commands::testing::*;

    fn change(time_zone: Tz, address: &str) -> When {
        given([registered()]).when(ChangeSettings {
            time_zone: Some(time_zone),
            address: Some(text(address)),
            ..ChangeSettings::default()
        })
    }

    #[test]
    fn each_setting_is_recorded_only_when_it_changes() {
        let time_zone = Tz::America__Tijuana;
        change(DEFAULT_TIME_ZONE, "").then([]);
        change(time_zone, "").then([BusinessEvent::TimeZoneChanged { time_zone }.into()]);
        change(DEFAULT_TIME_ZONE, "Calle 5").then([BusinessEvent::PrivacyDetailsChanged {}.into()]);
    }
}
