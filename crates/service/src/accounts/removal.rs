use lealtad_domain::AccountId;
use lealtad_eventlog::column;
use lealtad_pool::Connection;

/// Deletes those of the accounts that are no admin's and belong to no business.
pub(crate) async fn delete_if_roleless(
    connection: &mut Connection,
    account_ids: &[AccountId],
) -> sqlx::Result<()> {
    let ids = column(account_ids, |id| id.0);
    // Locked in a statement before, so that none is joining a business while it is judged.
    sqlx::query_scalar!("select id from accounts where id = any($1) order by id for update", &ids)
        .fetch_all(&mut *connection)
        .await?;
    sqlx::query!(
        "delete from accounts where id = any($1) and not is_super_admin
         and not exists (select from members where account_id = id and removed_at is null)",
        &ids,
    )
    .execute(connection)
    .await?;
    Ok(())
}
