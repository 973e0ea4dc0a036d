use anyhow::{Context, anyhow};
use chrono::NaiveDate;
use clap::Subcommand;
use lealtad_domain::{
    BusinessId,
    values::{Email, Plan},
};
use lealtad_eventlog::EventLog;
use lealtad_pool::Pool;
use lealtad_service::{
    Error,
    access::Caller,
    accounts::{self, Sessions, second_factor},
    admins,
    billing::ChangePlan,
    business,
    commands::{Commands, TheBusiness},
    installation,
    links::Links,
};
use uuid::Uuid;

use super::{Storage, say};
use crate::{api::parse_day, database::IfEmpty, read_side};

const URL_BEFORE_FIRST_SERVE: &str = "http://127.0.0.1:8080";
const NO_ACCOUNT: &str = "no account has that e-mail; check its spelling";

#[derive(Subcommand)]
pub enum Admin {
    /// Print a link with which one person can register as a super admin
    Invite,
    /// Show the super admins, and the invitations that can still make one
    List,
    /// Take away someone's rights as a super admin, and the invitations that they issued
    Remove {
        #[arg(value_parser = parse_email)]
        email: Email,
    },
    /// Cancel an invitation, by the id that `list` shows
    RevokeInvitation { id: Uuid },
    /// Put a business on a plan
    Plan {
        /// The end of the business's public address, after /view/
        slug: String,
        /// Gratis, Entrepreneur or Pro
        #[arg(value_parser = parse_plan)]
        plan: Plan,
        /// The last day that is paid for, as in 2027-03-31, or `none`. Without it, the date stays
        #[arg(long, value_name = "DATE", value_parser = parse_paid_until)]
        paid_until: Option<PaidUntil>,
    },
    /// Print a link that sets a new password, for when mail does not arrive
    ResetLink {
        #[arg(value_parser = parse_email)]
        email: Email,
    },
    /// Turn off the second factor of someone who has lost it, and sign them out everywhere
    ClearSecondFactor {
        #[arg(value_parser = parse_email)]
        email: Email,
    },
}

#[derive(Clone)]
pub struct PaidUntil(Option<NaiveDate>);

impl Admin {
    pub async fn run(self, storage: &Storage) -> anyhow::Result<()> {
        let if_empty = if matches!(self, Self::Invite) { IfEmpty::SetUp } else { IfEmpty::Refuse };
        storage.with_log(if_empty, async |log: &EventLog| self.run_on(log).await).await
    }

    async fn run_on(self, log: &EventLog) -> anyhow::Result<()> {
        let (pool, operator) = (log.pool(), Caller::operator(BusinessId::PLATFORM));
        let public_url = installation::get(pool, installation::PUBLIC_URL).await?;
        let links =
            Links::new(pool, public_url.as_deref().unwrap_or(URL_BEFORE_FIRST_SERVE).parse()?)
                .await?;
        match self {
            Self::Invite => {
                say!("{}", admins::invitations::issue(log, &links, &operator).await?.link)
            }
            Self::List => list(pool, &operator).await,
            Self::Remove { email } => {
                let mut all = admins::list(pool, &operator).await?.into_iter();
                let admin = all.find(|admin| admin.email == email.as_str());
                let admin =
                    admin.context("no super admin has that e-mail; see `lealtad admin list`")?;
                admins::remove(log, &Sessions::new(pool, false).await?, &operator, admin.id)
                    .await?;
                say!("{} is no longer a super admin.", admin.email)
            }
            Self::RevokeInvitation { id } => {
                let unknown = "no invitation has that id; see `lealtad admin list`";
                found(admins::invitations::revoke(log, &operator, id).await, unknown)?;
                say!("The invitation is cancelled.")
            }
            Self::Plan { slug, plan, paid_until } => {
                change_plan(
                    log,
                    &slug,
                    ChangePlan { plan, paid_until: paid_until.map(|date| date.0) },
                )
                .await
            }
            Self::ResetLink { email } => {
                say!(
                    "{}",
                    found(
                        accounts::issue_reset_link(pool, &links, &operator, &email).await,
                        NO_ACCOUNT
                    )?
                )
            }
            Self::ClearSecondFactor { email } => {
                match found(second_factor::clear(log, &operator, &email).await, NO_ACCOUNT)? {
                    true => say!("{} now signs in with the password alone.", email.as_str()),
                    false => say!("{} has no second factor.", email.as_str()),
                }
            }
        }
    }
}

async fn list(pool: &Pool, operator: &Caller) -> anyhow::Result<()> {
    let all = admins::list(pool, operator).await?;
    if all.is_empty() {
        say!("There is no super admin. `lealtad admin invite` prints a link that makes one.")?;
    }
    for admin in all {
        let factor = if admin.has_second_factor { "with" } else { "without" };
        say!("{}, {factor} a second factor", admin.email)?;
    }
    for invitation in admins::invitations::pending(pool, operator).await? {
        let issuer = invitation.issued_by.as_deref().unwrap_or("the operator");
        let expiry = invitation.expires_at.date_naive();
        say!("Invitation {}, from {issuer}, until {expiry}", invitation.id)?;
    }
    Ok(())
}

async fn change_plan(log: &EventLog, slug: &str, change: ChangePlan) -> anyhow::Result<()> {
    let unknown = format!(
        "no business has the slug `{slug}`; it is the end of the card's address, after /view/"
    );
    let operator = Caller::operator(found(
        business::at_slug(log.pool(), &slug.to_lowercase()).await,
        &unknown,
    )?);
    let business = match Commands::start(log.clone()).execute(&operator, change, TheBusiness).await
    {
        Err(Error::Field(..)) => return Err(anyhow!("the Gratis plan takes no --paid-until")),
        applied => applied?.state,
    };
    read_side::projector(log).catch_up(operator.business_id).await.ok();
    let paid = business.paid_until.map(|day| format!(", paid until {day}")).unwrap_or_default();
    say!("{slug} is on the {} plan{paid}.", business.plan.as_str())
}

fn found<T>(outcome: Result<T, Error>, otherwise: &str) -> anyhow::Result<T> {
    match outcome {
        Err(Error::NotFound | Error::BusinessNotFound) => Err(anyhow!("{otherwise}")),
        outcome => Ok(outcome?),
    }
}

fn parse_paid_until(typed: &str) -> Result<PaidUntil, &'static str> {
    let day = (!typed.eq_ignore_ascii_case("none")).then(|| parse_day(typed.trim())).transpose();
    day.map(PaidUntil).map_err(|_| "give a date as in 2027-03-31, or `none`")
}

pub fn parse_plan(typed: &str) -> Result<Plan, &'static str> {
    typed.parse().map_err(|_| "the plans are Gratis, Entrepreneur and Pro")
}

pub fn parse_email(typed: &str) -> Result<Email, &'static str> {
    Email::parse(typed).map_err(|_| "that is not an e-mail address")
}
