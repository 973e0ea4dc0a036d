use strum::{EnumString, IntoStaticStr};

use crate::{Contact, commands::Locked};

/// Why a key opens nothing any longer.
#[derive(Clone, Copy, PartialEq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Retirement {
    Merged,
    KeyReplaced,
    Deleted,
}

/// Ends all that was got with a card's key: its subscriptions go, and its passes are void.
pub(crate) async fn retire(
    business: &mut Locked<'_, '_>,
    contact: &Contact,
    why: Retirement,
) -> sqlx::Result<()> {
    sqlx::query!(
        "with ended as (delete from push_subscriptions where (business_id, ref) = ($1, $2))
         update wallet_passes set ref = null, void_reason = $3, digest = '' where (business_id, ref) = ($1, $2)",
        business.id.0,
        contact.customer_ref.0,
        <&str>::from(why),
    ).execute(business.connection()).await?;
    Ok(())
}
