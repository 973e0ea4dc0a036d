//! A new business: its slug, its owner and its first event commit together, with a new account or for
//! one that exists.

use std::sync::Arc;

use lealtad_domain::{
    AccountId, BusinessId, Event,
    business::{Brand, BusinessEvent, Card, DEFAULT_TIME_ZONE},
    values::{Plan, Role, Slug, Text},
};
use lealtad_eventlog::{Append, EventLog};

use crate::{
    Error, Refusal, Result,
    access::{ActorKind, Caller, Principal, SignedIn},
    accounts::{Accounts, Applicant, Credentials, Sessions, delete_if_roleless, name_from_email},
    brand::Trade,
    business::reserve_slug,
    commands::{Fingerprint, Ledgers, is_repeat, was_done},
    team,
};

const OWNED_MAX: i64 = 20;
const TOO_MANY: Refusal =
    Refusal::conflict("too_many_businesses", "Una cuenta puede ser dueña de hasta 20 negocios.");

pub struct NewBusiness {
    pub name: Text,
    pub plan: Plan,
    pub trade: Option<Trade>,
}

/// Returns the business and the token of its owner's first sign-in.
pub async fn register(
    log: &EventLog,
    accounts: &Accounts,
    sessions: &Sessions,
    business: NewBusiness,
    credentials: &Credentials,
) -> Result<(BusinessId, String)> {
    let owner = new_account(log, accounts, credentials).await?;
    let (owner_id, business_id) = (owner.account.id, BusinessId::registered_by(owner.account.id));

    let mut append = Append::begin(log).await?;
    owner.secure(append.connection()).await?;
    found(&mut append, business_id, (owner_id, owner.default_name()), business).await?;
    let token = sessions.open(append.connection(), &owner.account, &credentials.device).await?;
    append.commit().await?;
    Ok((business_id, token))
}

/// For someone who has an account, whatever they are elsewhere.
pub async fn open_business(
    log: &EventLog,
    sessions: &Sessions,
    owner: &Arc<SignedIn>,
    idempotency_key: Option<String>,
    business: NewBusiness,
) -> Result<BusinessId> {
    let (owner_id, first_id) = (owner.account_id, BusinessId::registered_by(owner.account_id));
    let of_first = Caller {
        principal: Principal::Person(owner.clone()),
        business_id: first_id,
        idempotency_key,
    };
    let of_another = Caller { business_id: of_first.new_id().into(), ..of_first.clone() };
    let actor = ActorKind::Owner.acting_as(Some(owner_id));
    let fingerprint = Fingerprint::of(("OpenBusiness", &business.name, business.trade));

    let mut append = Append::begin(log).await?;
    let has_founded = sqlx::query_scalar!(
        "select has_founded from accounts where id = $1 for no key update",
        owner_id.0
    );
    let has_founded =
        has_founded.fetch_optional(append.connection()).await?.ok_or(Error::NotSignedIn)?;
    for earlier in [&of_first, &of_another] {
        if was_done(&mut append, earlier, &actor, &fingerprint).await? {
            return Ok(earlier.business_id);
        }
    }
    let owned = sqlx::query_scalar!(
        r#"select count(*) as "owned!" from members where account_id = $1 and role = 'owner' and removed_at is null"#,
        owner_id.0
    );
    if owned.fetch_one(append.connection()).await? >= OWNED_MAX {
        return Err(TOO_MANY.into());
    }

    let caller = if has_founded { of_another } else { of_first };
    let known_as =
        owner.memberships.first().map_or(name_from_email(&owner.email), |held| &held.display_name);
    found(&mut append, caller.business_id, (owner_id, known_as), business).await?;
    is_repeat(&mut append, &caller, &actor, &fingerprint, None).await?;
    append.commit().await?;
    sessions.check_all_again();
    Ok(caller.business_id)
}

async fn found(
    append: &mut Append,
    business_id: BusinessId,
    (owner_id, owner_name): (AccountId, &str),
    NewBusiness { name, plan, trade }: NewBusiness,
) -> Result<()> {
    append.create(business_id).await?;
    sqlx::query!("update accounts set has_founded = true where id = $1", owner_id.0)
        .execute(append.connection())
        .await?;
    let slug = reserve_slug(append.connection(), business_id, &name).await?;
    team::seat(append, business_id, owner_id, Role::Owner, owner_name).await?;
    let actor = ActorKind::Owner.acting_as(Some(owner_id));
    let mut ledgers = Ledgers::default();
    ledgers.push(append, business_id, &actor, &first_events(name, slug, plan, trade)?).await?;
    ledgers.save(append);
    Ok(())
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
        Err(Error::InvalidCredentials | Error::SecondFactorRequired(_)) => {
            return Err(Error::EmailTaken);
        }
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
