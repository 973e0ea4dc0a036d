use std::{str::FromStr, sync::Arc};

use lealtad_domain::{BusinessId, business::Business};
use url::Url;

/// Where the operator takes payments. It may hold `{businessId}`, `{slug}` and `{plan}`, by which a
/// payment can say whose it is. None of them needs escaping.
#[derive(Clone)]
pub struct PaymentLink(Arc<str>);

impl PaymentLink {
    /// `None` on the free plan.
    pub fn of(&self, id: BusinessId, business: &Business) -> Option<String> {
        business.plan.is_paid().then(|| self.filled(id, business))
    }

    fn filled(&self, id: BusinessId, business: &Business) -> String {
        (self.0.replace("{businessId}", &id.to_string()))
            .replace("{slug}", business.slug.as_str())
            .replace("{plan}", business.plan.as_str())
    }
}

impl FromStr for PaymentLink {
    type Err = &'static str;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let link = Self(typed.trim().into());
        let sample = link.filled(BusinessId::PLATFORM, &Business::default());
        if sample.contains(['{', '}']) {
            return Err("the only blanks that it can hold are {businessId}, {slug} and {plan}");
        }
        let is_https = Url::parse(&sample).is_ok_and(|url| url.scheme() == "https");
        is_https.then_some(link).ok_or("give a whole address that starts with https://")
    }
}
