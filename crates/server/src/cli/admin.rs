use anyhow::anyhow;
use clap::Subcommand;
use lealtad_domain::values::{Email, Plan};
use lealtad_service::{ActorKind, Caller, Error, Service};

use super::{Storage, say};
use crate::{core::Core, database::IfEmpty};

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
        storage.with_core(if_empty, async |core: &Core| self.run_on(&core.service).await).await
    }

    async fn run_on(self, service: &Service) -> anyhow::Result<()> {
        let operator = Caller::new(ActorKind::Operator, None);
        match self {
            Self::Invite => say!("{}", service.invite_admin(&operator).await?.link),
            Self::Plan { slug, plan } => match service.business_at(&slug.to_lowercase()).await {
                Err(Error::BusinessNotFound) => Err(anyhow!(
                    "no business has the slug `{slug}`; it is the end of the card's address, after /view/"
                )),
                found => {
                    service.change_plan(found?, operator, plan).await?;
                    say!("{slug} is on the {} plan.", plan.as_str())
                }
            },
            Self::ResetLink { email } => match service.issue_reset_link(&email).await {
                Err(Error::NotFound) => {
                    Err(anyhow!("no account has that e-mail; check its spelling"))
                }
                link => say!("{}", link?),
            },
        }
    }
}

pub fn parse_plan(typed: &str) -> Result<Plan, &'static str> {
    typed.parse().map_err(|_| "the plans are Gratis, Entrepreneur and Pro")
}

pub fn parse_email(typed: &str) -> Result<Email, &'static str> {
    Email::parse(typed).map_err(|_| "that is not an e-mail address")
}
