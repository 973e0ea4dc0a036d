mod domain;
mod ports;
mod start;
mod wallets;
mod warnings;

use std::num::NonZeroU32;

use clap::{Args, builder::BoolishValueParser};
use ipnet::IpNet;
use lealtad_domain::values::{Email, Plan};
use lealtad_service::billing::PaymentLink;
use url::Url;

use super::admin::{parse_email, parse_plan};

#[derive(Args)]
pub struct Serve {
    /// The address to listen on. 0.0.0.0:8080 lets phones on the same network in
    #[arg(long, env = "LEALTAD_LISTEN", default_value = "127.0.0.1:8080", value_name = "ADDRESS")]
    listen: String,
    /// The address that people type, for the links in mail and invitations
    #[arg(long, env = "LEALTAD_PUBLIC_URL", value_name = "URL", value_parser = parse_origin)]
    public_url: Option<Url>,
    /// Such as smtps://USER:PASSWORD@HOST. Without it, mail is written to outbox/
    #[arg(long, env = "LEALTAD_SMTP_URL", hide_env_values = true, value_name = "URL")]
    smtp_url: Option<String>,
    /// The sender of mail
    #[arg(long, env = "LEALTAD_MAIL_FROM", value_name = "ADDRESS")]
    #[arg(default_value = "Lealtad <lealtad@localhost>")]
    mail_from: String,
    /// The plan that a new business starts on
    #[arg(long, env = "LEALTAD_DEFAULT_PLAN", value_name = "PLAN")]
    #[arg(default_value = "Gratis", value_parser = parse_plan)]
    default_plan: Plan,
    /// Who runs this installation, as the terms page names them
    #[arg(long, env = "LEALTAD_OPERATOR_NAME", value_name = "NAME")]
    operator_name: Option<String>,
    /// Where owners write to change plan or ask for help
    #[arg(long, env = "LEALTAD_OPERATOR_EMAIL", value_name = "ADDRESS", value_parser = parse_email)]
    operator_email: Option<Email>,
    /// Where owners pay for their plan. It may hold {businessId}, {slug} and {plan}
    #[arg(long, env = "LEALTAD_PAYMENT_LINK", value_name = "URL")]
    payment_link: Option<PaymentLink>,
    /// Withhold a super admin's rights until they have a second factor
    #[arg(long, env = "LEALTAD_REQUIRE_ADMIN_SECOND_FACTOR", value_parser = BoolishValueParser::new())]
    require_admin_second_factor: bool,
    /// Proxies whose X-Forwarded-For is believed, such as 127.0.0.1 or 10.0.0.0/8
    #[arg(long, env = "LEALTAD_TRUSTED_PROXIES", value_name = "NETWORKS")]
    #[arg(value_delimiter = ',', value_parser = parse_network)]
    trusted_proxies: Vec<IpNet>,
    /// Forward page views to Plausible, for the site of this name
    #[arg(long, env = "LEALTAD_PLAUSIBLE_DOMAIN", value_name = "DOMAIN")]
    plausible_domain: Option<String>,
    /// The Plausible server
    #[arg(long, env = "LEALTAD_PLAUSIBLE_URL", value_name = "URL", value_parser = parse_origin)]
    #[arg(default_value = "https://plausible.io")]
    plausible_url: Url,
    /// Let webhooks and push reach private addresses and plain HTTP, as in a shop's own network
    #[arg(long, env = "LEALTAD_ALLOW_PRIVATE_TARGETS", value_parser = BoolishValueParser::new())]
    allow_private_targets: bool,
    /// Serve Prometheus metrics at /metrics on this address
    #[arg(long, env = "LEALTAD_METRICS_LISTEN", value_name = "ADDRESS")]
    metrics_listen: Option<String>,
    /// Connections to PostgreSQL; under 4 counts as 4, and open screens take two more
    #[arg(long, env = "LEALTAD_DATABASE_CONNECTIONS", value_name = "N")]
    #[arg(default_value_t = 12, value_parser = clap::value_parser!(u32).range(1..))]
    database_connections: u32,
    /// How many writes one business's staff may make in a minute, and ten times that at once
    #[arg(long, env = "LEALTAD_WRITES_PER_MINUTE", value_name = "N", default_value = "600")]
    writes_per_minute: NonZeroU32,
    /// Turn the rate limits off, for tests and benchmarks
    #[arg(long, env = "LEALTAD_NO_RATE_LIMITS", value_parser = BoolishValueParser::new())]
    no_rate_limits: bool,
    /// Read the present time from this file, for tests
    #[arg(long, hide = true, value_name = "FILE")]
    clock_file: Option<std::path::PathBuf>,
    /// Show the preview banner
    #[arg(long, env = "LEALTAD_PREVIEW", value_parser = BoolishValueParser::new())]
    preview: bool,
    /// Serve fictional businesses with months of history, from a data directory of their own
    #[arg(long, env = "LEALTAD_DEMO", value_parser = BoolishValueParser::new())]
    demo: bool,
    #[command(flatten)]
    https: domain::DomainFlags,
    #[command(flatten)]
    wallets: wallets::WalletFlags,
}

fn parse_origin(typed: &str) -> Result<Url, &'static str> {
    let url = Url::parse(typed.trim()).ok();
    url.filter(|url| ["http", "https"].contains(&url.scheme()) && url.path() == "/")
        .ok_or("give the scheme and host with no path, as in https://lealtad.example")
}

fn parse_network(typed: &str) -> Result<IpNet, &'static str> {
    let single = typed.trim().parse::<std::net::IpAddr>().map(IpNet::from);
    single.or(typed.trim().parse()).map_err(|_| "give an address or a network, as in 10.0.0.0/8")
}
