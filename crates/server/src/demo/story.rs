//! Four months at the counter of each shop.

use chrono::{DateTime, Datelike, NaiveTime, TimeDelta, Utc, Weekday};
use lealtad_domain::{
    business::{BusinessCommand, CardChanges},
    customer::CustomerCommand,
    limits::{DEFAULT_STAMPS_PER_REWARD, SENTENCE_MAX_CHARS},
    survey::{Choice, ConfigureSurvey},
    values::{Color, Email, Password, Phone, Quantity, Role, Text},
};
use lealtad_service::{
    ActorKind, Caller, Details, Error, Service, accounts::Credentials, commands::Intent,
    team::Acceptance,
};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use uuid::Uuid;

use super::{
    SettableClock,
    cast::{self, ADMIN_EMAIL, AUDITOR_EMAIL, CASHIER_EMAIL, SHOPS, Shop},
};

const DAYS: usize = 120;
/// Nine in the morning in Mexico City.
const OPENING_HOUR_UTC: i64 = 15;
const OPEN_MINUTES: usize = 600;

pub struct Story<'a> {
    service: &'a Service,
    clock: &'a SettableClock,
    password: Password,
    chance: StdRng,
}

impl<'a> Story<'a> {
    pub fn new(
        service: &'a Service,
        clock: &'a SettableClock,
        password: &str,
    ) -> anyhow::Result<Self> {
        let password = Password::parse_new(password)?;
        Ok(Self { service, clock, password, chance: StdRng::seed_from_u64(10) })
    }

    /// Leaves alone whatever an earlier start created.
    pub async fn tell(mut self) -> anyhow::Result<()> {
        self.clock.set(opening_time(0));
        if let Some(invitation) = self.service.invite_first_admin().await? {
            self.service.register_admin(&invitation.code, &self.credentials(ADMIN_EMAIL)?).await?;
        }
        for shop in &SHOPS {
            self.clock.set(opening_time(0));
            match self
                .service
                .register(text(shop.name)?, &self.credentials(shop.owner_email)?)
                .await
            {
                Err(Error::EmailTaken) => {}
                token => {
                    self.run(shop, self.service.authenticate(&token?).await?.account_id).await?
                }
            }
        }
        Ok(())
    }

    async fn run(&mut self, shop: &Shop, id: Uuid) -> anyhow::Result<()> {
        let owner = Caller::new(ActorKind::Member(Role::Owner), Some(id));
        self.set_up(shop, id, &owner).await?;
        self.hire(id, &owner, Role::Auditor, AUDITOR_EMAIL, "Auditoría de ejemplo").await?;
        let cashier =
            self.hire(id, &owner, Role::Cashier, CASHIER_EMAIL, "Caja de ejemplo").await?;

        let mut customers = Vec::new();
        for day in 1..DAYS {
            self.clock.set(opening_time(day));
            while customers.len() <= (shop.customers - 1) * day / (DAYS - 1) {
                customers.push(self.enroll(id, customers.len()).await?);
            }
            let is_weekend = matches!(opening_time(day).weekday(), Weekday::Sat | Weekday::Sun);
            let usual = shop.visits_per_day * if is_weekend { 2 } else { 1 };
            let visits = self.chance.random_range(usual / 2..=usual * 3 / 2);
            let minutes_apart = OPEN_MINUTES / visits.max(1);
            for visit in 0..visits {
                let minute = visit * minutes_apart + self.chance.random_range(0..minutes_apart);
                self.clock.set(opening_time(day) + TimeDelta::minutes(minute as i64));
                let staff = if self.chance.random_bool(0.6) { &cashier } else { &owner };
                let customer = customers[self.chance.random_range(0..customers.len())];
                self.visit(id, staff, customer).await?;
            }
        }
        self.hold_survey(shop, id, owner, &customers[1..]).await
    }

    async fn set_up(&self, shop: &Shop, id: Uuid, owner: &Caller) -> anyhow::Result<()> {
        let design = BusinessCommand::DesignCard(CardChanges {
            reward: Some(text(shop.reward)?),
            color: Some(Color::parse(shop.color)?),
            text_color_scheme: Some(shop.text),
            ..CardChanges::default()
        });
        self.service.execute(id, owner.clone(), Intent::Business(design)).await?;
        self.service.change_plan(id, Caller::new(ActorKind::Operator, None), shop.plan).await?;
        Ok(())
    }

    async fn hire(
        &self,
        id: Uuid,
        owner: &Caller,
        role: Role,
        email: &str,
        name: &str,
    ) -> anyhow::Result<Caller> {
        let code = self.service.invite_member(id, owner, role, None).await?.code;
        let Credentials { email, password, address } = self.credentials(email)?;
        let acceptance =
            Acceptance { code, password, name: Some(text(name)?), email: Some(email), address };
        let member =
            self.service.authenticate(&self.service.accept_invitation(acceptance).await?).await?;
        Ok(Caller::new(ActorKind::Member(role), Some(member.account_id)))
    }

    async fn enroll(&self, id: Uuid, number: usize) -> anyhow::Result<Uuid> {
        let phone = Phone::parse(&cast::phone(number))?;
        let details = Details {
            name: text(&cast::name(number))?,
            phone,
            email: None,
            opening_balance: Default::default(),
            accepts_promotions: number.is_multiple_of(2),
        };
        let mut applied = self.service.execute(id, visitor(), Intent::Enroll(details)).await?;
        Ok(applied.take_customer()?.0.customer_id)
    }

    async fn visit(&mut self, id: Uuid, staff: &Caller, customer: Uuid) -> anyhow::Result<()> {
        let quantity = Quantity::parse(Some(if self.chance.random_bool(0.1) { 2 } else { 1 }))?;
        let stamp = Intent::Card(
            customer,
            CustomerCommand::AddStamps { quantity, given_at: None, given_by: None },
        );
        let (_, card) = self.service.execute(id, staff.clone(), stamp).await?.take_customer()?;
        if card.stamps >= DEFAULT_STAMPS_PER_REWARD.into() && self.chance.random_bool(0.6) {
            let redemption = Intent::Card(customer, CustomerCommand::RedeemReward);
            self.service.execute(id, staff.clone(), redemption).await?;
        }
        Ok(())
    }

    async fn hold_survey(
        &mut self,
        shop: &Shop,
        id: Uuid,
        owner: Caller,
        voters: &[Uuid],
    ) -> anyhow::Result<()> {
        let [question, option1, option2] = shop.survey.map(|typed| text(typed).ok());
        let changes = ConfigureSurvey {
            is_enabled: Some(true),
            banner_message: None,
            question,
            option1,
            option2,
        };
        let survey = self.service.execute(id, owner, Intent::Survey(changes)).await?.survey;
        let Some(round) = survey.round else { return Ok(()) };
        for &voter in voters.iter().step_by(2) {
            self.clock.set(self.clock.get() + TimeDelta::minutes(3));
            let option = if self.chance.random_bool(0.6) { Choice::First } else { Choice::Second };
            let vote = CustomerCommand::CastVote { survey_id: round.survey_id, option };
            self.service.execute(id, visitor(), Intent::Card(voter, vote)).await?;
        }
        Ok(())
    }

    fn credentials(&self, email: &str) -> anyhow::Result<Credentials> {
        Ok(Credentials {
            email: Email::parse(email)?,
            password: self.password.clone(),
            address: None,
        })
    }
}

/// The last day ends before now, whatever the hour.
fn opening_time(day: usize) -> DateTime<Utc> {
    let today = Utc::now().date_naive().and_time(NaiveTime::MIN).and_utc();
    today - TimeDelta::days((DAYS - day + 1) as i64) + TimeDelta::hours(OPENING_HOUR_UTC)
}

fn visitor() -> Caller {
    Caller::new(ActorKind::Visitor, None)
}

fn text(typed: &str) -> anyhow::Result<Text> {
    Ok(Text::parse(typed, SENTENCE_MAX_CHARS)?)
}
