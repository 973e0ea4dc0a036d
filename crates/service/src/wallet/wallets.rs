use std::{sync::Arc, time::Duration};

use async_trait::async_trait;
use chrono::{DateTime, TimeDelta, Utc};
use futures_util::future::join_all;
use lealtad_domain::{BusinessId, PassId};
use lealtad_eventlog::EventLog;
use lealtad_jobs::{Failure, Progress, enqueue};
use lealtad_wallet::{
    CallFailure,
    apple::{Apple, Issue, Nudged, pictures_of},
    google::Google,
};
use tokio::{task::spawn_blocking, time::timeout};

use super::{
    issue_pass::{IssuePass, NOT_CONFIGURED, pass_id},
    pass::{Pass, ThePass, Wallet},
    update_pass::{Announcer, UpdatePass},
};
use crate::{
    Error, Result,
    access::{Caller, Right},
    card_art::CardArt,
    card_keys::{KeyedCard, Proof},
    commands::Commands,
    derived_id::id_from,
    links::{Links, Seal},
};

/// Under a request's deadline, so that the customer is told why.
const GOOGLE_PATIENCE: Duration = Duration::from_secs(12);

const EXPIRY_WARNING: TimeDelta = TimeDelta::days(30);

pub struct Wallets {
    pub apple: Option<Arc<Apple>>,
    pub google: Option<Google>,
    pub log: EventLog,
    pub commands: Arc<Commands>,
    pub links: Arc<Links>,
    pub art: Arc<CardArt>,
}

#[derive(Clone, Copy, serde::Serialize, utoipa::ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum CertificateState {
    Valid,
    Expiring,
    Expired,
}

pub struct SignedPass {
    pub bytes: Vec<u8>,
    pub modified_at: DateTime<Utc>,
}

impl Wallets {
    /// Where devices find the web service.
    pub const APPLE_PATH: &str = "/api/wallet/apple";

    /// A device refuses whatever an expired certificate signs.
    pub fn working_apple(&self) -> Option<&Arc<Apple>> {
        self.apple.as_ref().filter(|apple| Utc::now() < apple.expires_at())
    }

    /// With the time at which it expires.
    pub fn apple_certificate(&self) -> Option<(CertificateState, DateTime<Utc>)> {
        let until = self.apple.as_ref()?.expires_at();
        let state = match until - Utc::now() {
            left if left <= TimeDelta::zero() => CertificateState::Expired,
            left if left < EXPIRY_WARNING => CertificateState::Expiring,
            _ => CertificateState::Valid,
        };
        Some((state, until))
    }

    /// Stands for the card's key for long enough to download its pass.
    pub async fn apple_ticket(&self, caller: &Caller, card: KeyedCard) -> Result<String> {
        let seen = self.commands.look(caller, Right::Visit, card).await?;
        self.working_apple().ok_or(NOT_CONFIGURED)?;
        Ok(Proof::ticket(&self.links, &seen.state.contact, seen.at))
    }

    pub async fn apple_pass(&self, caller: &Caller, card: KeyedCard) -> Result<SignedPass> {
        let pass = self.issue(caller, card, Wallet::Apple, self.working_apple().is_some()).await?;
        if pass.announced_at.is_none() {
            pass.mark_announced(self.log.pool()).await?;
        }
        self.sign(pass).await
    }

    pub async fn google_link(&self, caller: &Caller, card: KeyedCard) -> Result<String> {
        let pass = self.issue(caller, card, Wallet::Google, self.google.is_some()).await?;
        let (google, pool) = (self.google.as_ref().ok_or(NOT_CONFIGURED)?, self.log.pool());
        match timeout(GOOGLE_PATIENCE, self.store(google, &pass)).await {
            Ok(Ok(())) => {}
            outcome => {
                tracing::warn!(?outcome, "Google Wallet did not take a new pass");
                return Err(Error::WalletUnavailable);
            }
        }
        if !pass.mark_announced(pool).await? {
            let update = UpdatePass::new(pass.business_id, pass.id, pass.wallet.into());
            enqueue(&mut *pool.acquire().await?, pass.business_id, &update).await?;
        }
        Ok(google.save_link(
            &pass.business_id.to_string(),
            &pass.id.to_string(),
            &self.links.absolute(""),
        ))
    }

    pub(super) async fn present(&self, business_id: BusinessId, id: PassId) -> Result<Pass> {
        let pass = ThePass { links: self.links.clone(), id };
        Ok(self.commands.execute(&Caller::scheduler(business_id), pass.clone(), pass).await?.state)
    }

    pub(super) fn token(&self, business_id: BusinessId, id: PassId) -> Seal {
        self.links.seal("pass token", (business_id, id))
    }

    pub(super) async fn sign(&self, pass: Pass) -> Result<SignedPass> {
        let (apple, mut pictures) =
            (self.working_apple().ok_or(NOT_CONFIGURED)?.clone(), Vec::new());
        for (name, drawing) in pictures_of(&pass.face) {
            pictures.push((
                name,
                self.art.draw(pass.business_id, &pass.design, drawing).await?.to_vec(),
            ));
        }
        let issue = Issue {
            serial_number: serial_number(pass.business_id, pass.id),
            authentication_token: self.token(pass.business_id, pass.id).into_hex(),
            web_service_url: self.links.absolute(Self::APPLE_PATH),
        };
        let bytes = spawn_blocking(move || apple.package(&pass.face, &issue, pictures));
        let bytes = bytes.await.map_err(Error::internal)?.map_err(Error::internal)?;
        Ok(SignedPass { bytes, modified_at: pass.modified_at })
    }

    async fn issue(
        &self,
        caller: &Caller,
        card: KeyedCard,
        wallet: Wallet,
        is_offered: bool,
    ) -> Result<Pass> {
        let issue = IssuePass { card: card.clone(), wallet, is_offered };
        let holder = self.commands.execute(caller, issue, card.clone()).await?.state;
        self.present(caller.business_id, pass_id(&card, &holder.contact, wallet)).await
    }

    /// The shop's class first, if Google has not been sent it as it is now.
    async fn store(&self, google: &Google, pass: &Pass) -> Result<(), Failure> {
        let (pool, shop) = (self.log.pool(), pass.business_id.to_string());
        let class = google.class(&shop, &pass.face);
        let digest = id_from(&class).to_string();
        let stored = sqlx::query_scalar!(
            "select digest from google_classes where business_id = $1",
            pass.business_id.0
        );
        if stored.fetch_optional(pool).await?.as_ref() != Some(&digest) {
            google.store(&class).await.map_err(failure)?;
            sqlx::query!(
                "insert into google_classes (business_id, digest) select business_id, $2 from logs where business_id = $1
                 on conflict (business_id) do update set digest = $2",
                pass.business_id.0,
                digest,
            )
            .execute(pool)
            .await?;
        }
        google.store(&google.object(&shop, &pass.id.to_string(), &pass.face)).await.map_err(failure)
    }

    async fn nudge_devices(&self, apple: &Apple, pass: &Pass) -> Result<(), Failure> {
        let (pool, business_id) = (self.log.pool(), pass.business_id.0);
        let tokens = sqlx::query_scalar!(
            "select push_token from pass_devices where (business_id, pass_id) = ($1, $2)",
            business_id,
            pass.id.0
        );
        let tokens = tokens.fetch_all(pool).await?;
        let outcomes = join_all(tokens.iter().map(|token| apple.nudge(token))).await;
        for (token, _) in
            tokens.iter().zip(&outcomes).filter(|(_, it)| matches!(it, Ok(Nudged::Gone)))
        {
            sqlx::query!(
                "delete from pass_devices where (business_id, pass_id, push_token) = ($1, $2, $3)",
                business_id,
                pass.id.0,
                token
            )
            .execute(pool)
            .await?;
        }
        outcomes.into_iter().try_for_each(|outcome| outcome.map(drop).map_err(failure))
    }
}

#[async_trait]
impl Announcer for Wallets {
    async fn announce(&self, business_id: BusinessId, id: PassId) -> Result<Progress, Failure> {
        let pass = match self.present(business_id, id).await {
            Err(Error::BusinessNotFound | Error::NotFound) => return Ok(Progress::Done),
            pass => pass?,
        };
        match (pass.wallet, self.working_apple(), &self.google) {
            _ if pass.announced_at == Some(pass.modified_at) => return Ok(Progress::Done),
            (Wallet::Apple, Some(apple), _) => self.nudge_devices(apple, &pass).await?,
            (Wallet::Google, _, Some(google)) => self.store(google, &pass).await?,
            _ => {
                return Err(Failure::Passing(format!(
                    "{} has no valid credentials",
                    <&str>::from(pass.wallet)
                )));
            }
        }
        let is_latest = pass.mark_announced(self.log.pool()).await?;
        Ok(if is_latest { Progress::Done } else { Progress::MoreToDo })
    }
}

/// It names the business too, since a device says nothing else about a pass.
pub(super) fn serial_number(business_id: BusinessId, id: PassId) -> String {
    format!("{}-{}", business_id.0.simple(), id.0.simple())
}

fn failure(CallFailure { cause, asked_wait }: CallFailure) -> Failure {
    Failure::Throttled(cause, asked_wait.unwrap_or_default())
}
