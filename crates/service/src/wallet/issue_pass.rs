use async_trait::async_trait;
use lealtad_domain::{Event, PassId};
use lealtad_jobs::start_notifying;

use super::{UpdatePasses, pass::Wallet};
use crate::{
    Contact, Refusal, Result,
    access::Right,
    card_keys::KeyedCard,
    commands::{Cardholder, Command, Fingerprint, Locked, Occasion},
};

pub(super) const NOT_CONFIGURED: Refusal =
    Refusal::not_found("wallet_not_configured", "Esta tarjeta no se puede agregar a esa cartera.");

/// A card has one pass in each wallet for as long as it keeps its key.
pub(super) struct IssuePass {
    pub card: KeyedCard,
    pub wallet: Wallet,
    pub is_offered: bool,
}

pub(super) fn pass_id(card: &KeyedCard, contact: &Contact, wallet: Wallet) -> PassId {
    let seal =
        card.links.seal("pass", (contact.customer_id, contact.key_serial, <&str>::from(wallet)));
    seal.into_id().into()
}

#[async_trait]
impl Command for IssuePass {
    type Reads = KeyedCard;

    fn right(&self) -> Right {
        Right::Visit
    }

    fn fingerprint(&self) -> Fingerprint {
        Fingerprint::of(("IssuePass", self.card.customer_id, <&str>::from(self.wallet)))
    }

    fn reads(&self) -> Self::Reads {
        self.card.clone()
    }

    fn decide(&self, _: &Cardholder, _: Occasion) -> Result<Vec<Event>> {
        if self.is_offered { Ok(Vec::new()) } else { Err(NOT_CONFIGURED.into()) }
    }

    async fn write_beside(
        &self,
        Cardholder { contact, .. }: &Cardholder,
        business: &mut Locked<'_, '_>,
    ) -> sqlx::Result<()> {
        let (business_id, position) = (business.id, business.last_position());
        sqlx::query!(
            "insert into wallet_passes (business_id, id, wallet, ref) values ($1, $2, $3, $4) on conflict do nothing",
            business_id.0,
            pass_id(&self.card, contact, self.wallet).0,
            <&str>::from(self.wallet),
            contact.customer_ref.0,
        ).execute(business.connection()).await?;
        start_notifying::<Event, UpdatePasses>(business.connection(), business_id, position).await
    }
}
