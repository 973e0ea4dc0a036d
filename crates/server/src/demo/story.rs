//! Four months at the counter of each shop.

use std::sync::Arc;

use chrono::{DateTime, Datelike, NaiveTime, TimeDelta, Utc, Weekday};
use lealtad_domain::{
    BranchId, BusinessId, CustomerId,
    limits::SENTENCE_MAX_CHARS,
    survey::Choice,
    values::{Color, Email, Password, Phone, Plan, Quantity, Role, StampIcon, Text},
};
use lealtad_eventlog::EventLog;
use lealtad_jobs::Queue;
use lealtad_service::{
    Details, Error,
    access::{Caller, Principal},
    accounts::{Accounts, Credentials, Sessions},
    admins,
    billing::ChangePlan,
    brand::{ChangePicture, Slot, Upload},
    business::DesignCard,
    commands::{CardOf, Commands, IfMatch, TheBusiness, TheSurvey},
    customers::{AddStamps, EnrollCustomer, RedeemGift, RedeemReward},
    links::Links,
    program::{ChangeProgram, ReviewCard},
    registration::{NewBusiness, register},
    survey::{CastVote, ConfigureSurvey},
    team::{self, Acceptance, Invitations},
};
use rand::{RngExt, SeedableRng, rngs::StdRng};
use url::Url;

use super::{
    SettableClock,
    cast::{self, ADMIN_EMAIL, AUDITOR_EMAIL, CASHIER_EMAIL, SHOPS, Shop},
    growth,
};

const DAYS: usize = 120;
/// Nine in the morning in Mexico City.
const OPENING_HOUR_UTC: i64 = 15;
const OPEN_MINUTES: usize = 600;
/// The second customer comes no more from this day, so that her stamps lapse.
const LEAVING_DAY: usize = 15;

pub struct Story<'a> {
    log: EventLog,
    accounts: Accounts,
    sessions: Sessions,
    invitations: Invitations,
    links: Arc<Links>,
    commands: Commands,
    clock: &'a SettableClock,
    password: Password,
    chance: StdRng,
}

impl<'a> Story<'a> {
    pub async fn new(
        log: EventLog,
        public_url: &Url,
        clock: &'a SettableClock,
        password: &str,
    ) -> anyhow::Result<Self> {
        let pool = log.pool();
        let links = Arc::new(Links::new(pool, public_url.clone()).await?);
        Ok(Self {
            accounts: Accounts::new(pool.clone()),
            sessions: Sessions::new(pool, false).await?,
            invitations: Invitations::new(
                log.clone(),
                links.clone(),
                Queue::new(pool.clone()).into(),
            ),
            commands: Commands::start(log.clone()),
            links,
            log,
            clock,
            password: Password::parse_new(password)?,
            chance: StdRng::seed_from_u64(10),
        })
    }

    /// Leaves alone whatever an earlier start created.
    pub async fn tell(mut self) -> anyhow::Result<()> {
        self.clock.set(opening_time(0));
        if let Some(invitation) =
            admins::invitations::issue_first(self.log.pool(), &self.links).await?
        {
            let admin = self.credentials(ADMIN_EMAIL)?;
            admins::register(&self.log, &self.accounts, &self.sessions, &invitation.code, &admin)
                .await?;
        }
        for shop in &SHOPS {
            self.clock.set(opening_time(0));
            let business = NewBusiness { name: text(shop.name)?, plan: Plan::Gratis, trade: None };
            let owner = self.credentials(shop.owner_email)?;
            match register(&self.log, &self.accounts, &self.sessions, business, &owner).await {
                Err(Error::EmailTaken) => {}
                registered => {
                    let (id, token) = registered?;
                    self.run(shop, self.signed_in(id, &token).await?).await?;
                }
            }
        }
        Ok(())
    }

    async fn run(&mut self, shop: &Shop, owner: Caller) -> anyhow::Result<()> {
        self.set_up(shop, &owner).await?;
        self.hire(&owner, Role::Auditor, AUDITOR_EMAIL, "Auditoría de ejemplo").await?;
        let cashier = self.hire(&owner, Role::Cashier, CASHIER_EMAIL, "Caja de ejemplo").await?;

        let branches = growth::open_branches(&self.commands, &owner, shop).await?;
        let mut customers = Vec::new();
        for day in 1..DAYS {
            self.clock.set(opening_time(day));
            while customers.len() <= (shop.customers - 1) * day / (DAYS - 1) {
                customers.push(self.enroll(owner.business_id, customers.len()).await?);
            }
            if opening_time(day).day() == 1 {
                self.review(owner.business_id, &customers).await?;
            }
            let is_weekend = matches!(opening_time(day).weekday(), Weekday::Sat | Weekday::Sun);
            let usual = shop.visits_per_day * if is_weekend { 2 } else { 1 };
            let visits = self.chance.random_range(usual / 2..=usual * 3 / 2);
            let minutes_apart = OPEN_MINUTES / visits.max(1);
            for visit in 0..visits {
                let minute = visit * minutes_apart + self.chance.random_range(0..minutes_apart);
                self.clock.set(opening_time(day) + TimeDelta::minutes(minute as i64));
                let staff = if self.chance.random_bool(0.6) { &cashier } else { &owner };
                let number = self.chance.random_range(0..customers.len());
                if number != 1 || day < LEAVING_DAY {
                    let branch_id = number.checked_rem(branches.len()).map(|place| branches[place]);
                    self.visit(staff, customers[number], branch_id).await?;
                }
            }
        }
        self.hold_survey(shop, &owner, &customers[2..]).await?;
        // The customer whose phone is printed has something to show.
        let (business, holder) = self
            .commands
            .execute(&cashier, stamps(customers[0], 1, 0)?, (TheBusiness, CardOf(customers[0])))
            .await?
            .state;
        if let Some(milestone) = business.program.milestones.first() {
            let short = i64::from(milestone.stamps) - holder.card.stamps;
            let short = short.rem_euclid(business.card.stamps_per_reward.get().into());
            self.commands.execute(&cashier, stamps(customers[0], short.max(1), 0)?, ()).await?;
        }
        self.clock.set(Utc::now());
        if let Some(&branch_id) = branches.first() {
            growth::hold_a_visit(&self.commands, [&owner, &cashier], customers[2], branch_id)
                .await?;
        }
        self.review(owner.business_id, &customers).await
    }

    /// What the daily job does on a server.
    async fn review(&self, id: BusinessId, customers: &[CustomerId]) -> anyhow::Result<()> {
        let scheduler = Caller::new(Principal::Scheduler, id);
        for &customer_id in customers {
            self.commands.execute(&scheduler, ReviewCard { customer_id }, ()).await?;
        }
        Ok(())
    }

    async fn set_up(&self, shop: &Shop, owner: &Caller) -> anyhow::Result<()> {
        let design = DesignCard {
            reward: Some(text(shop.reward)?),
            color: Some(Color::parse(shop.color)?),
            text_color_scheme: Some(shop.text),
            stamp_icon: Some(StampIcon::parse(shop.stamp_icon)?),
            ..DesignCard::default()
        };
        self.commands.execute(owner, design, ()).await?;
        if let Some(file) = shop.logo {
            let upload = Some(Upload::read(file.to_vec(), Slot::Logo.side()).await?);
            let logo = ChangePicture { slot: Slot::Logo, upload, if_match: IfMatch::default() };
            self.commands.execute(owner, logo, ()).await?;
        }
        let rules = ChangeProgram { changes: (shop.rules)()?, if_match: IfMatch::default() };
        self.commands.execute(owner, rules, ()).await?;
        let operator = Caller::operator(owner.business_id);
        self.commands
            .execute(&operator, ChangePlan { plan: shop.plan, paid_until: None }, ())
            .await?;
        Ok(())
    }

    async fn hire(
        &self,
        owner: &Caller,
        role: Role,
        email: &str,
        name: &str,
    ) -> anyhow::Result<Caller> {
        let code = self.invitations.invite_member(owner, role, None).await?.code;
        let Credentials { email, password, second_factor, device } = self.credentials(email)?;
        let acceptance = Acceptance {
            code,
            password,
            name: Some(text(name)?),
            email: Some(email),
            second_factor,
            device,
        };
        let token =
            team::accept_invitation(&self.log, &self.accounts, &self.sessions, acceptance).await?;
        self.signed_in(owner.business_id, &token).await
    }

    async fn signed_in(&self, id: BusinessId, token: &str) -> anyhow::Result<Caller> {
        Ok(Caller::new(self.sessions.authenticate(token).await?, id))
    }

    async fn enroll(&self, id: BusinessId, number: usize) -> anyhow::Result<CustomerId> {
        let phone = Phone::parse(&cast::phone(number))?;
        let details = Details {
            accepts_promotions: number.is_multiple_of(2),
            birthday: cast::birthday(number),
            ..Details::new(text(&cast::name(number))?, phone)
        };
        let enrolment = EnrollCustomer::new(id, details);
        let customer_id = enrolment.customer_id();
        self.commands.execute(&visitor(id), enrolment, ()).await?;
        Ok(customer_id)
    }

    async fn visit(
        &mut self,
        staff: &Caller,
        customer_id: CustomerId,
        branch_id: Option<BranchId>,
    ) -> anyhow::Result<()> {
        let earned = if self.chance.random_bool(0.1) { 2 } else { 1 };
        let stamps = AddStamps {
            branch_id,
            ..stamps(customer_id, earned, self.chance.random_range(0..100))?
        };
        let (business, holder) =
            self.commands.execute(staff, stamps, (TheBusiness, CardOf(customer_id))).await?.state;
        if business.card.stamps_per_reward.rewards_in(holder.card.stamps) > 0
            && self.chance.random_bool(0.6)
        {
            self.commands.execute(staff, RedeemReward { customer_id, branch_id }, ()).await?;
        }
        let today = business.local_date(self.clock.get());
        if let Some(gift) = holder.card.gifts.waiting(today).next()
            && self.chance.random_bool(0.7)
        {
            self.commands
                .execute(staff, RedeemGift { customer_id, gift_id: gift.id, branch_id }, ())
                .await?;
        }
        Ok(())
    }

    async fn hold_survey(
        &mut self,
        shop: &Shop,
        owner: &Caller,
        voters: &[CustomerId],
    ) -> anyhow::Result<()> {
        let [question, option1, option2] = shop.survey.map(|typed| text(typed).ok());
        let changes = ConfigureSurvey {
            is_enabled: Some(true),
            question,
            option1,
            option2,
            ..ConfigureSurvey::default()
        };
        let survey = self.commands.execute(owner, changes, TheSurvey).await?.state;
        let Some(round) = survey.round else { return Ok(()) };
        for &customer_id in voters.iter().step_by(2) {
            self.clock.set(self.clock.get() + TimeDelta::minutes(3));
            let option = if self.chance.random_bool(0.6) { Choice::First } else { Choice::Second };
            let vote = CastVote { customer_id, survey_id: round.survey_id, option };
            self.commands.execute(&visitor(owner.business_id), vote, ()).await?;
        }
        Ok(())
    }

    fn credentials(&self, email: &str) -> anyhow::Result<Credentials> {
        Ok(Credentials {
            email: Email::parse(email)?,
            password: self.password.clone(),
            second_factor: None,
            device: Default::default(),
        })
    }
}

/// The last day ends before now, whatever the hour.
fn opening_time(day: usize) -> DateTime<Utc> {
    let today = Utc::now().date_naive().and_time(NaiveTime::MIN).and_utc();
    today - TimeDelta::days((DAYS - day + 1) as i64) + TimeDelta::hours(OPENING_HOUR_UTC)
}

/// As a till sends them: by quantity, and by an amount that earns the same.
fn stamps(customer_id: CustomerId, earned: i64, spare_pesos: u64) -> anyhow::Result<AddStamps> {
    Ok(AddStamps {
        quantity: Some(Quantity::parse(Some(earned))?),
        amount_centavos: Some((earned.unsigned_abs() * 100 + spare_pesos) * 100),
        ..AddStamps::of_one(customer_id)
    })
}

fn visitor(id: BusinessId) -> Caller {
    Caller::new(Principal::Visitor, id)
}

fn text(typed: &str) -> anyhow::Result<Text> {
    Ok(Text::parse(typed, SENTENCE_MAX_CHARS)?)
}
