//! A new owner: the account, the slug and the first event commit together.

use std::collections::HashSet;

use lealtad_domain::{
    business::BusinessCommand,
    values::{Role, Slug, Text},
};
use lealtad_pool::Connection;
use uuid::Uuid;

use super::{Credentials, delete_if_roleless};
use crate::{ActorKind, Error, Result, Service, commands::run_alone, team};

impl Service {
    /// Returns the token of the owner's first sign-in.
    pub async fn register(&self, name: Text, credentials: &Credentials) -> Result<String> {
        self.release_idle_account(credentials).await?;
        let owner = self.newcomer(credentials).await?;
        let business_id = owner.account.id;

        let mut append = self.log.begin().await?;
        owner.secure(append.connection()).await?;
        append.create(business_id).await?;
        let slug = claim_slug(append.connection(), business_id, &name).await?;
        team::seat(&mut append, business_id, business_id, Role::Owner, owner.default_name())
            .await?;
        let actor = ActorKind::Member(Role::Owner).with_id(Some(business_id));
        let plan = self.settings.default_plan;
        let command = BusinessCommand::RegisterBusiness { name, slug, plan };
        run_alone(&mut append, business_id, &actor, command).await?;
        let token = self.open_session(append.connection(), &owner.account).await?;
        append.commit().await?;

        self.project_now(business_id).await;
        Ok(token)
    }

    /// Lets someone who was removed from their only business use their e-mail for one of their own.
    async fn release_idle_account(&self, credentials: &Credentials) -> Result<()> {
        let Some(account) = self.find_account(&credentials.email).await? else { return Ok(()) };
        let account =
            self.prove(credentials, Some(account)).await.map_err(|error| match error {
                Error::InvalidCredentials => Error::EmailTaken,
                other => other,
            })?;
        let mut transaction = self.pool().begin().await?;
        sqlx::query("select from accounts where id = $1 for update")
            .bind(account.id)
            .execute(&mut *transaction)
            .await?;
        delete_if_roleless(&mut transaction, &[account.id]).await?;
        Ok(transaction.commit().await?)
    }

    /// Spares the admin's list its usual lag. The write stands whether or not this works.
    pub(crate) async fn project_now(&self, business_id: Uuid) {
        self.projector.catch_up(business_id).await.ok();
    }
}

/// Takes the first free one of `name`, `name-1`, `name-2` and so on.
async fn claim_slug(connection: &mut Connection, business_id: Uuid, name: &Text) -> Result<Slug> {
    let wanted = Slug::from_name(name.as_str());
    // `:` is the character after `9`.
    let taken: Vec<String> =
        sqlx::query_scalar("select slug from slugs where slug >= $1 and slug < $1 || '-:'")
            .bind(wanted.as_str())
            .fetch_all(&mut *connection)
            .await?;
    let taken: HashSet<String> = taken.into_iter().collect();
    let mut collisions = 0;
    loop {
        let slug = wanted.candidate(collisions);
        let claim = sqlx::query("insert into slugs values ($1, $2) on conflict do nothing")
            .bind(slug.as_str())
            .bind(business_id);
        if !taken.contains(slug.as_str())
            && claim.execute(&mut *connection).await?.rows_affected() == 1
        {
            return Ok(slug);
        }
        collisions += 1;
    }
}
