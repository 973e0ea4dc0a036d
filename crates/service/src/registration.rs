//! A new owner: the account, the slug and the first event commit together.

use lealtad_domain::{
    BusinessId, Event,
    business::{Brand, BusinessEvent, Card, DEFAULT_TIME_ZONE},
    values::{Plan, Role, Slug, Text},
};
use lealtad_eventlog::{Append, EventLog};

use crate::{
    Error, Result,
    access::ActorKind,
    accounts::{Accounts, Applicant, Credentials, Sessions, delete_if_roleless},
    brand::Trade,
    business::reserve_slug,
    commands::Ledgers,
    team,
};

pub struct Registration {
    pub name: Text,
    pub plan: Plan,
    pub trade: Option<Trade>,
    pub credentials: Credentials,
}

/// Returns the business and the token of its owner's first sign-in.
pub async fn register(
    log: &EventLog,
    accounts: &Accounts,
    sessions: &Sessions,
    registration: Registration,
) -> Result<(BusinessId, String)> {
    let Registration { name, plan, trade, credentials } = registration;
    let owner = new_account(log, accounts, &credentials).await?;
    let (owner_id, business_id) = (owner.account.id, BusinessId::registered_by(owner.account.id));

    let mut append = Append::begin(log).await?;
    owner.secure(append.connection()).await?;
    append.create(business_id).await?;
    let slug = reserve_slug(append.connection(), business_id, &name).await?;
    team::seat(&mut append, business_id, owner_id, Role::Owner, owner.default_name()).await?;
    let actor = ActorKind::Owner.acting_as(Some(owner_id));
    let mut ledgers = Ledgers::default();
    ledgers.push(&mut append, business_id, &actor, &first_events(name, slug, plan, trade)?).await?;
    ledgers.save(&mut append);
    let token = sessions.open(append.connection(), &owner.account).await?;
    append.commit().await?;
    Ok((business_id, token))
}

/// Someone who was removed from their only business can use their e-mail for one of their own.
async fn new_account(
    log: &EventLog,
    accounts: &Accounts,
    credentials: &Credentials,
) -> Result<Applicant> {
    let former = match accounts.applicant(credentials).await {
        Ok(applicant) if applicant.is_new() => return Ok(applicant),
        Ok(applicant) => applicant.account,
        Err(Error::InvalidCredentials) => return Err(Error::EmailTaken),
        Err(other) => return Err(other),
    };
    let mut transaction = log.pool().begin().await?;
    delete_if_roleless(&mut transaction, &[former.id]).await?;
    transaction.commit().await?;
    accounts.newcomer(credentials).await
}

fn first_events(name: Text, slug: Slug, plan: Plan, trade: Option<Trade>) -> Result<Vec<Event>> {
    let (card, brand) = match trade {
        Some(trade) => trade.first_design(name).map_err(Error::internal)?,
        None => (Card { name, ..Card::default() }, Brand::default()),
    };
    let mut events = vec![Event::Business(BusinessEvent::BusinessRegistered {
        slug,
        plan,
        customer_limit: plan.customer_limit(),
        time_zone: DEFAULT_TIME_ZONE,
        card,
    })];
    if brand != Brand::default() {
        events.push(Event::Business(BusinessEvent::BrandChanged(brand)));
    }
    Ok(events)
}

#[cfg(test)]
mod tests {
    use lealtad_domain::testing::text;

    use super::*;

    #[test]
    fn a_new_business_gets_the_default_card() {
        let events =
            first_events(text("Café Sol"), Slug::from_name("Café Sol"), Plan::Gratis, None);
        let [registered]: [Event; 1] = events.unwrap().try_into().unwrap();
        assert_eq!(
            registered.to_stored().data,
            serde_json::json!({
                "slug": "cafe-sol", "plan": "Gratis", "customerLimit": 100, "timeZone": "America/Mexico_City",
                "card": {
                    "name": "Café Sol", "reward": "Tu Recompensa", "color": "#FEF3C7",
                    "textColorScheme": "dark", "logoUrl": "", "stampsPerReward": 10,
                },
            })
        );
    }
}
