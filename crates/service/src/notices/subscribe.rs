use async_trait::async_trait;
use lealtad_domain::{Event, SubscriptionId};
use lealtad_jobs::start_notifying;
use url::Url;

use super::NotifyOfNews;
use crate::{
    Result,
    access::Right,
    card_keys::KeyedCard,
    commands::{Cardholder, Command, Fingerprint, Locked, Occasion},
    derived_id::id_from,
    push::Keys,
};

const PER_CARD_MAX: i64 = 5;

/// A browser is told of one card of a business: the last that it asked for.
pub struct Subscribe {
    pub card: KeyedCard,
    pub endpoint: Url,
    pub keys: Keys,
}

impl Subscribe {
    pub fn id(&self) -> SubscriptionId {
        id_from(self.endpoint.as_str()).into()
    }
}

#[async_trait]
impl Command for Subscribe {
    type Reads = KeyedCard;

    fn right(&self) -> Right {
        Right::Visit
    }

    fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(("Subscribe", self.card.customer_id, self.id(), &self.keys))
            .about(self.card.customer_id)
    }

    fn reads(&self) -> Self::Reads {
        self.card.clone()
    }

    /// Which phones a customer has is no part of a card's history.
    fn decide(&self, _: &Cardholder, _: Occasion) -> Result<Vec<Event>> {
        Ok(Vec::new())
    }

    async fn write_beside(
        &self,
        holder: &Cardholder,
        business: &mut Locked<'_, '_>,
    ) -> sqlx::Result<()> {
        let (business_id, position) = (business.id, business.last_position());
        sqlx::query!(
            "with surplus as (
               delete from push_subscriptions where (business_id, ref) = ($1, $3) and id = any(array(
                 select id from push_subscriptions where (business_id, ref) = ($1, $3) and id <> $2
                 order by made_at desc offset $8::bigint - 1)))
             insert into push_subscriptions as old (business_id, id, ref, endpoint, public_key, auth_secret, position)
             values ($1, $2, $3, $4, $5, $6, $7)
             on conflict (business_id, id) do update
               set ref = $3, public_key = $5, auth_secret = $6, made_at = clock_timestamp(),
                   position = case when old.ref = $3 then old.position else $7 end,
                   warned_for = case when old.ref = $3 then old.warned_for end",
            business_id.0,
            self.id().0,
            holder.contact.customer_ref.0,
            self.endpoint.as_str(),
            self.keys.public_key,
            self.keys.auth_secret,
            position,
            PER_CARD_MAX,
        ).execute(business.connection()).await?;
        start_notifying::<Event, NotifyOfNews>(business.connection(), business_id, position).await
    }
}
