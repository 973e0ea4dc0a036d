//! What is done to a business from outside it.

use lealtad_domain::{Event, PlatformEvent, business::BusinessCommand, values::Plan};
use lealtad_eventlog::PLATFORM_LOG;
use uuid::Uuid;

use crate::{
    Caller, Error, Result, Service,
    accounts::delete_if_roleless,
    commands::{Applied, Intent},
    stored,
};

impl Service {
    pub async fn business_at(&self, slug: &str) -> Result<Uuid> {
        sqlx::query_scalar("select business_id from slugs where slug = $1")
            .bind(slug)
            .fetch_optional(self.pool())
            .await?
            .ok_or(Error::BusinessNotFound)
    }

    pub async fn change_plan(&self, id: Uuid, caller: Caller, plan: Plan) -> Result<Applied> {
        let intent = Intent::Business(BusinessCommand::ChangePlan(plan));
        let applied = self.execute(id, caller, intent).await?;
        self.project_now(id).await;
        Ok(applied)
    }

    /// Leaves nothing of the business but a tombstone in the platform's log.
    pub async fn delete_business(&self, business_id: Uuid, caller: &Caller) -> Result<()> {
        let mut append = self.lock_business(PLATFORM_LOG).await?;
        if caller.repeats(&mut append, PLATFORM_LOG, &("DeleteBusiness", business_id)).await? {
            return Ok(());
        }
        if business_id == PLATFORM_LOG || !append.lock(business_id).await? {
            return Err(Error::BusinessNotFound);
        }
        let head = append.head(business_id);
        self.projector.purge(append.connection(), business_id).await?;
        let people: Vec<Uuid> = sqlx::query_scalar(
            "select id from accounts where id in (select account_id from members where business_id = $1)
             order by id for update",
        )
        .bind(business_id)
        .fetch_all(append.connection())
        .await?;
        sqlx::query("delete from contacts where business_id = $1")
            .bind(business_id)
            .execute(append.connection())
            .await?;
        // The slug, the members and the invitations go with the log.
        append.purge(business_id).await?;
        delete_if_roleless(append.connection(), &people).await?;

        let (position, hash) = (head.position, head.hash.to_string());
        let tombstone = PlatformEvent::BusinessDeleted { business_id, position, hash };
        stored::push(&mut append, PLATFORM_LOG, &caller.actor, &Event::Platform(tombstone));
        append.commit().await?;
        self.sessions.check_all_again();
        Ok(())
    }
}
