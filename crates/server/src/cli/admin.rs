use anyhow::anyhow;
use clap::Subcommand;
use lealtad_domain::{
    BusinessId,
    values::{Email, Plan},
};
use lealtad_eventlog::EventLog;
use lealtad_jobs::Queue;
use lealtad_service::{
    Error,
    access::Caller,
    accounts,
    business::{self, ChangePlan},
    commands::Commands,
    installation,
    links::Links,
    team::Invitations,
};

use super::{Storage, say};
use crate::{database::IfEmpty, read_side};

const URL_BEFORE_FIRST_SERVE: &str = "http://127.0.0.1:8080";

#[derive(Subcommand)]
pub enum Admin {
    /// Print a link with which one person can register as a super admin
    Invite,
    /// Put a business on a plan
    Plan {
        /// The end of the business's public address, after /view/
        slug: String,
        /// Gratis, Entrepreneur or Pro
        #[arg(value_parser = parse_plan)]
        plan: Plan,
    },
    /// Print a link that sets a new password, for when mail does not arrive
    ResetLink {
        #[arg(value_parser = parse_email)]
        email: Email,
    },
}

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
                let invitations =
                    Invitations::new(log.clone(), links.into(), Queue::new(pool.clone()).into());
                say!("{}", invitations.invite_admin(&operator).await?.link)
            }
            Self::Plan { slug, plan } => {
                match business::at_slug(pool, &slug.to_lowercase()).await {
                    Err(Error::BusinessNotFound) => Err(anyhow!(
                        "no business has the slug `{slug}`; it is the end of the card's address, after /view/"
                    )),
                    found => {
                        let operator = Caller::operator(found?);
                        Commands::start(log.clone())
                            .execute(&operator, ChangePlan { plan }, ())
                            .await?;
                        read_side::projector(log).catch_up(operator.business_id).await.ok();
                        say!("{slug} is on the {} plan.", plan.as_str())
                    }
                }
            }
            Self::ResetLink { email } => {
                match accounts::issue_reset_link(pool, &links, &operator, &email).await {
                    Err(Error::NotFound) => {
                        Err(anyhow!("no account has that e-mail; check its spelling"))
                    }
                    link => say!("{}", link?),
                }
            }
        }
    }
}

pub fn parse_plan(typed: &str) -> Result<Plan, &'static str> {
    typed.parse().map_err(|_| "the plans are Gratis, Entrepreneur and Pro")
}

pub fn parse_email(typed: &str) -> Result<Email, &'static str> {
    Email::parse(typed).map_err(|_| "that is not an e-mail address")
}
