//! A pass as it should look now, and the record of when that last changed.

use std::sync::Arc;

use async_trait::async_trait;
use chrono::{DateTime, Utc};
use lealtad_domain::{BusinessId, CustomerRef, Event, PassId};
use lealtad_pool::Pool;
use lealtad_wallet::Face;
use strum::{EnumString, IntoStaticStr};

use super::face::face_of;
use crate::{
    Error, Result,
    access::Right,
    card_art::Design,
    card_keys::Retirement,
    commands::{CardsOf, Command, Fingerprint, Locked, Occasion, Read, Stop, TheBusiness},
    derived_id::id_from,
    links::Links,
};

#[derive(Clone, Copy, PartialEq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Wallet {
    Apple,
    Google,
}

pub(super) struct Pass {
    pub business_id: BusinessId,
    pub id: PassId,
    pub wallet: Wallet,
    pub face: Face,
    pub design: Design,
    pub modified_at: DateTime<Utc>,
    /// The `modified_at` that its wallet was last told of.
    pub announced_at: Option<DateTime<Utc>>,
}

/// As a command, it notes whether the face has changed. That is under the business's lock, so a later
/// `modified_at` is always of a later face.
#[derive(Clone)]
pub(super) struct ThePass {
    pub links: Arc<Links>,
    pub id: PassId,
}

#[async_trait]
impl Read for ThePass {
    type State = Pass;

    async fn load(&self, locked: &mut Locked<'_, '_>) -> Result<Pass, Stop> {
        let row = sqlx::query!(
            "select wallet, ref as card, void_reason, modified_at, announced_at from wallet_passes
             where (business_id, id) = ($1, $2)",
            locked.id.0,
            self.id.0
        );
        let row = row.fetch_optional(locked.connection()).await?.ok_or(Error::NotFound)?;
        let (business, holders) =
            (TheBusiness, CardsOf(row.card.map(CustomerRef).into_iter().collect()))
                .load(locked)
                .await?;
        let why_void =
            row.void_reason.and_then(|why| why.parse().ok()).unwrap_or(Retirement::Deleted);
        Ok(Pass {
            business_id: locked.id,
            id: self.id,
            wallet: row.wallet.parse().map_err(Error::internal)?,
            face: face_of(
                &self.links,
                &business,
                holders.values().next().ok_or(why_void),
                locked.now(),
            ),
            design: Design::of(&business),
            modified_at: row.modified_at,
            announced_at: row.announced_at,
        })
    }
}

#[async_trait]
impl Command for ThePass {
    type Reads = Self;

    fn right(&self) -> Right {
        Right::KeepTime
    }

    fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(("ReviewPass", self.id))
    }

    fn reads(&self) -> Self {
        self.clone()
    }

    fn decide(&self, _: &Pass, _: Occasion) -> Result<Vec<Event>> {
        Ok(Vec::new())
    }

    async fn write_beside(&self, pass: &Pass, business: &mut Locked<'_, '_>) -> sqlx::Result<()> {
        sqlx::query!(
            "update wallet_passes
             set digest = $3, modified_at = greatest(modified_at + interval '1 second', date_trunc('second', now()))
             where (business_id, id) = ($1, $2) and digest <> $3",
            business.id.0,
            self.id.0,
            id_from(&pass.face).to_string(),
        ).execute(business.connection()).await?;
        Ok(())
    }
}

impl Pass {
    /// Records that its wallet has this face, and returns whether that is still the latest.
    pub async fn mark_announced(&self, pool: &Pool) -> sqlx::Result<bool> {
        let is_latest = sqlx::query_scalar!(
            r#"update wallet_passes set announced_at = $3 where (business_id, id) = ($1, $2)
               returning modified_at = $3 as "is_latest!""#,
            self.business_id.0,
            self.id.0,
            self.modified_at
        );
        Ok(is_latest.fetch_optional(pool).await?.unwrap_or(true))
    }
}
