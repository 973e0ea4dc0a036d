//! What an Apple device asks of us about the passes that it holds.

use chrono::{DateTime, Utc};
use lealtad_domain::{BusinessId, PassId, values::Invalid};

use super::wallets::{SignedPass, Wallets, serial_number};
use crate::{Error, Result, commands::lock_log, derived_id::id_from};

const DEVICES_PER_PASS_MAX: i64 = 10;
const PASSES_PER_DEVICE_MAX: i64 = 200;
const NAME_BYTES_MAX: usize = 256;

/// As a device gives it.
pub struct Credential<'a> {
    pub pass_type: &'a str,
    pub serial_number: &'a str,
    pub token: &'a str,
}

pub struct ChangedPasses {
    pub serial_numbers: Vec<String>,
    /// Comes back with the device's next question.
    pub tag: String,
}

impl Wallets {
    /// Returns whether the device is new to the pass.
    pub async fn register(
        &self,
        credential: &Credential<'_>,
        device_id: &str,
        push_token: &str,
    ) -> Result<bool> {
        let (business_id, id) = self.authenticate(credential)?;
        if !is_plain(device_id) || !is_plain(push_token) {
            return Err(Error::Field(
                "pushToken",
                Invalid::Format("No es el token de un dispositivo."),
            ));
        }
        let mut append = lock_log(&self.log, business_id).await.map_err(unknown_pass)?;
        let is_new = sqlx::query_scalar!(
            r#"with surplus as (
                 delete from pass_devices where (business_id, pass_id) = ($1, $2) and device_id in (
                   select device_id from pass_devices where (business_id, pass_id) = ($1, $2) and device_id <> $3
                   order by registered_at desc offset $5::bigint - 1))
               insert into pass_devices (business_id, pass_id, device_id, push_token)
               select business_id, id, $3, $4 from wallet_passes where (business_id, id) = ($1, $2)
               on conflict (business_id, pass_id, device_id) do update set push_token = $4
               returning xmax = 0 as "is_new!""#,
            business_id.0,
            id.0,
            device_id,
            push_token,
            DEVICES_PER_PASS_MAX
        );
        let is_new = is_new.fetch_optional(append.connection()).await?.ok_or(Error::NotSignedIn)?;
        append.commit().await?;
        Ok(is_new)
    }

    pub async fn unregister(&self, credential: &Credential<'_>, device_id: &str) -> Result<()> {
        let (business_id, id) = self.authenticate(credential)?;
        if !is_plain(device_id) {
            return Err(Error::NotFound);
        }
        sqlx::query!(
            "delete from pass_devices where (business_id, pass_id, device_id) = ($1, $2, $3)",
            business_id.0,
            id.0,
            device_id
        )
        .execute(self.log.pool())
        .await?;
        Ok(())
    }

    /// The tag lists a mark for the state of each pass. A time would not do, since businesses commit
    /// in no order.
    pub async fn changed_passes(
        &self,
        pass_type: &str,
        device_id: &str,
        tag: &str,
    ) -> Result<ChangedPasses> {
        self.apple
            .as_ref()
            .filter(|apple| apple.pass_type() == pass_type && is_plain(device_id))
            .ok_or(Error::NotFound)?;
        let passes = sqlx::query!(
            "with told as (
               update pass_devices d set is_told = true where device_id = $1 and (
                 select ref is null and digest <> '' from wallet_passes p
                 where (p.business_id, p.id) = (d.business_id, d.pass_id)))
             select p.business_id, p.id, p.modified_at from pass_devices d
             join wallet_passes p on (p.business_id, p.id) = (d.business_id, d.pass_id)
             where d.device_id = $1 order by d.registered_at desc limit $2",
            device_id,
            PASSES_PER_DEVICE_MAX,
        );
        let (mut serial_numbers, mut marks) = (Vec::new(), Vec::new());
        for pass in passes.fetch_all(self.log.pool()).await? {
            let mark = format!("{:08x}", id_from((pass.id, pass.modified_at)).as_fields().0);
            if !tag.split('-').any(|known| known == mark) {
                serial_numbers.push(serial_number(pass.business_id.into(), pass.id.into()));
            }
            marks.push(mark);
        }
        Ok(ChangedPasses { serial_numbers, tag: marks.join("-") })
    }

    /// `None` if the device has it already. A void pass forgets the devices that have been told of it.
    pub async fn latest_pass(
        &self,
        credential: &Credential<'_>,
        since: Option<DateTime<Utc>>,
    ) -> Result<Option<SignedPass>> {
        let (business_id, id) = self.authenticate(credential)?;
        let pass = self.present(business_id, id).await.map_err(unknown_pass)?;
        sqlx::query!(
            "delete from pass_devices where (business_id, pass_id) = ($1, $2) and is_told",
            business_id.0,
            id.0
        )
        .execute(self.log.pool())
        .await?;
        if since == Some(pass.modified_at) { Ok(None) } else { self.sign(pass).await.map(Some) }
    }

    fn authenticate(&self, credential: &Credential<'_>) -> Result<(BusinessId, PassId)> {
        let ids = || {
            self.apple.as_ref().filter(|apple| apple.pass_type() == credential.pass_type)?;
            let (business_id, id) = credential.serial_number.split_once('-')?;
            let (business_id, id) = (business_id.parse().ok()?, id.parse().ok()?);
            self.token(business_id, id).matches(credential.token).then_some((business_id, id))
        };
        ids().ok_or(Error::NotSignedIn)
    }
}

fn is_plain(name: &str) -> bool {
    (1..=NAME_BYTES_MAX).contains(&name.len())
        && name.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'-')
}

fn unknown_pass(error: Error) -> Error {
    if matches!(error, Error::BusinessNotFound | Error::NotFound) {
        Error::NotSignedIn
    } else {
        error
    }
}
