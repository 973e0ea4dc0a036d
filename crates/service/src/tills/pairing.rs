//! What a device asks for itself.

use lealtad_domain::{BusinessId, Event, TillId, business::BusinessEvent};
use lealtad_eventlog::EventLog;
use sha2::{Digest, Sha256};
use uuid::Uuid;

use super::code::TillCode;
use crate::{
    Refusal, Result,
    access::{ActorKind, AtTill},
    accounts::Sessions,
    commands::{append_alone, lock_log},
};

const INVALID_CODE: Refusal = Refusal::denied(
    "invalid_till_code",
    None,
    "El código no es válido: ya se usó o caducó. Pídele uno nuevo al dueño.",
);

/// Uses a code up, and returns the till's token. Only a repeat of that very request gets it again.
pub async fn pair(
    log: &EventLog,
    sessions: &Sessions,
    typed: &str,
    idempotency_key: Option<&str>,
) -> Result<String> {
    let code_hash = TillCode::parse(typed).hash();
    let request =
        idempotency_key.map_or_else(|| Sha256::digest(Uuid::new_v4()), Sha256::digest).to_vec();
    let business_id =
        sqlx::query_scalar!("select business_id from tills where code_hash = $1", code_hash);
    let business_id =
        BusinessId(business_id.fetch_optional(log.pool()).await?.ok_or(INVALID_CODE)?);

    let mut append = lock_log(log, business_id).await?;
    let till = sqlx::query!(
        "select id, credential_id, code_used_with from tills
         where business_id = $1 and code_hash = $2 and code_expires_at > $3",
        business_id.0,
        code_hash,
        append.now(business_id),
    );
    let till = till.fetch_optional(append.connection()).await?.ok_or(INVALID_CODE)?;
    let till_id = TillId(till.id);
    if let Some(first_request) = till.code_used_with {
        let credential_id =
            till.credential_id.filter(|_| first_request == request).ok_or(INVALID_CODE)?;
        return Ok(sessions.token_of_till(business_id, till_id, credential_id));
    }

    let credential_id = Uuid::new_v4();
    sqlx::query!(
        "update tills set credential_id = $3, code_used_with = $4, paired_at = $5, last_contact_at = $5, unsent_stamps = 0
         where business_id = $1 and id = $2",
        business_id.0,
        till_id.0,
        credential_id,
        request,
        append.now(business_id),
    ).execute(append.connection()).await?;
    // A statement of its own, so that it sees a shift which the update had to wait for.
    sqlx::query!(
        "delete from shifts where business_id = $1 and till_id = $2",
        business_id.0,
        till_id.0
    )
    .execute(append.connection())
    .await?;
    let actor = ActorKind::Till.acting_as(Some(till_id.as_actor()));
    append_alone(
        &mut append,
        business_id,
        &actor,
        Event::Business(BusinessEvent::TillPaired { till_id }),
    )
    .await?;
    append.commit().await?;
    sessions.check_all_again();
    Ok(sessions.token_of_till(business_id, till_id, credential_id))
}

/// It is no event, since every till says so twice a minute.
pub async fn note_contact(log: &EventLog, till: &AtTill, unsent_stamps: i32) -> Result<()> {
    sqlx::query!(
        "update tills set last_contact_at = $3, unsent_stamps = $4 where business_id = $1 and credential_id = $2",
        till.business_id.0,
        till.credential_id,
        log.now(),
        unsent_stamps,
    ).execute(log.pool()).await?;
    Ok(())
}
