use async_trait::async_trait;
use lealtad_domain::{
    CustomerId, CustomerRef, Event,
    customer::{Customer, CustomerEvent},
};
use lealtad_pool::Pool;

use crate::{
    Contact, Refusal, Result,
    access::{Caller, Right},
    card_keys::{Retirement, retire},
    commands::{
        CardOf, Cardholder, Command, Fingerprint, IfMatch, Locked, Occasion, Unchanged, object,
    },
    contacts,
    program::spare_welcomes,
};

const SAME_CUSTOMER: Refusal =
    Refusal::conflict("same_customer", "Las dos tarjetas son del mismo cliente.");

pub struct MergeCards {
    pub survivor_id: CustomerId,
    pub survivor_if_match: IfMatch,
    /// The card that disappears.
    pub source_id: CustomerId,
    pub source_if_match: IfMatch,
}

#[async_trait]
impl Command for MergeCards {
    type Reads = (Unchanged<CardOf>, Unchanged<CardOf>);

    fn right(&self) -> Right {
        Right::Manage
    }

    fn fingerprint(&self) -> Fingerprint {
        object! { "Merge": object! { "customer_id": self.survivor_id, "source_id": self.source_id } }
    }

    fn reads(&self) -> Self::Reads {
        (
            Unchanged(CardOf(self.survivor_id), self.survivor_if_match.clone()),
            Unchanged(CardOf(self.source_id), self.source_if_match.clone()),
        )
    }

    fn decide(
        &self,
        (survivor, source): &(Cardholder, Cardholder),
        _: Occasion,
    ) -> Result<Vec<Event>> {
        let (from, into) = (source.contact.customer_ref, survivor.contact.customer_ref);
        if from == into {
            return Err(SAME_CUSTOMER.into());
        }
        let mut events = merge_events((from, &source.card), (into, &survivor.card));
        events.extend(
            inherited_birthday(survivor, source)
                .map(|_| survivor.event(CustomerEvent::BirthdayChanged {})),
        );
        if survivor.card.accepts_promotions && source.card.refuses_promotions() {
            events.push(survivor.event(CustomerEvent::PromotionsDeclined {}));
        }
        Ok(events)
    }

    async fn write_beside(
        &self,
        (survivor, source): &(Cardholder, Cardholder),
        business: &mut Locked<'_, '_>,
    ) -> sqlx::Result<()> {
        sqlx::query!(
            "with earlier as (update merged_cards set survivor_id = $4 where business_id = $1 and survivor_id = $2),
                  reasons as (update reversals set customer_id = $4 where business_id = $1 and customer_id = $2)
             insert into merged_cards (business_id, customer_id, ref, survivor_id) values ($1, $2, $3, $4)",
            business.id.0,
            source.contact.customer_id.0,
            source.contact.customer_ref.0,
            survivor.contact.customer_id.0,
        ).execute(business.connection()).await?;
        retire(business, &source.contact, Retirement::Merged).await?;
        business.erase_contact(&source.contact, Some(&survivor.contact)).await?;
        if let Some(birthday) = inherited_birthday(survivor, source) {
            business
                .replace_contact(&Contact { birthday: Some(birthday), ..survivor.contact.clone() })
                .await?;
        }
        Ok(())
    }
}

pub(crate) fn merge_events(
    (from, source): (CustomerRef, &Customer),
    (into, survivor): (CustomerRef, &Customer),
) -> Vec<Event> {
    let Customer { stamps, stamps_given, rewards_redeemed, last_voted, opening_balance_at, .. } =
        *source;
    let arrival = CustomerEvent::CardMergedIn {
        from,
        stamps,
        stamps_given,
        rewards_redeemed,
        last_voted,
        opening_balance_at,
        balance: survivor.stamps + stamps,
        gifts: source.gifts.unredeemed.clone(),
    };
    let away = Event::Customer(
        from,
        CustomerEvent::CardMergedAway { into, stamps, stamps_given, rewards_redeemed },
    );
    let of_survivor = [arrival].into_iter().chain(spare_welcomes(survivor, source));
    [away].into_iter().chain(of_survivor.map(|event| Event::Customer(into, event))).collect()
}

fn inherited_birthday(survivor: &Cardholder, source: &Cardholder) -> Option<String> {
    source.contact.birthday.clone().filter(|_| survivor.contact.birthday.is_none())
}

/// How many cards have been merged into the one that this id opens, which is part of its edition.
pub async fn merges_into(pool: &Pool, caller: &Caller, customer_id: CustomerId) -> Result<i64> {
    caller.require(Right::Find)?;
    Ok(contacts::merges_into(pool, caller.business_id, customer_id).await?)
}

#[cfg(test)]
mod tests {
    use lealtad_domain::customer::CustomerEvent::*;

    use super::*;
    use crate::commands::testing::*;

    fn merge(source: u128, survivor: u128) -> MergeCards {
        MergeCards {
            survivor_id: CustomerId(reference(survivor).0),
            survivor_if_match: IfMatch::default(),
            source_id: CustomerId(reference(source).0),
            source_if_match: IfMatch::default(),
        }
    }

    #[test]
    fn a_merge_moves_everything_frees_a_place_and_carries_the_vote() {
        let both = [
            vec![registered(), enrolled(), stamped(16, 16), redeemed(10, 6)],
            vec![
                other(1, CustomerEnrolled {}),
                other(1, OpeningBalanceGiven { quantity: 5, balance: 5 }),
            ],
            open_round(1).into(),
            voted(1, 7).into(),
        ]
        .concat();
        let (stamps, stamps_given, rewards_redeemed, last_voted) = (7, 17, 1, Some(survey_id(1)));
        let halves = [
            CardMergedAway { into: reference(1), stamps, stamps_given, rewards_redeemed }.into(),
            other(
                1,
                CardMergedIn {
                    from: CUSTOMER,
                    stamps,
                    stamps_given,
                    rewards_redeemed,
                    last_voted,
                    opening_balance_at: None,
                    balance: 12,
                    gifts: vec![],
                },
            ),
        ];
        given(both.clone()).when(merge(0, 1)).then(halves.clone());

        let (before, after) = (ledger_of(both.clone()), ledger_of(both.into_iter().chain(halves)));
        assert_eq!(after.business.customer_count, 1);
        assert_eq!(after.totals().stamps_given, before.totals().stamps_given);
        assert_eq!(after.customer(reference(1)).last_voted, last_voted);
    }

    #[test]
    fn a_card_is_not_merged_with_itself() {
        given([registered(), enrolled()]).when(merge(0, 0)).then_refused(SAME_CUSTOMER);
    }
}
