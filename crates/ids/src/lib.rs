//! Each kind of id is a type of its own, so that passing one for another does not compile.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

macro_rules! id {
    ($(#[$documentation:meta])* $name:ident) => {
        $(#[$documentation])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
        #[serde(transparent)]
        pub struct $name(pub Uuid);

        impl From<Uuid> for $name {
            fn from(id: Uuid) -> Self {
                Self(id)
            }
        }

        impl FromStr for $name {
            type Err = uuid::Error;

            fn from_str(text: &str) -> Result<Self, uuid::Error> {
                text.parse().map(Self)
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(formatter)
            }
        }
    };
}

id! {
    /// Names a business and its log.
    BusinessId
}

id! {
    /// Names whoever acts: someone who can sign in, a member of staff, a till or an API key.
    AccountId
}

id! {
    /// How the API names a customer. It opens their card, so it is never in an event.
    CustomerId
}

id! {
    /// How the log names a customer. It is random and differs from the id that opens their card,
    /// so holding a log gives access to nobody.
    CustomerRef
}

id! {
    /// Names one uploaded picture. It is random, so it says nothing of what the picture shows.
    PictureId
}

id! {
    BranchId
}

id! {
    TillId
}
id! {
    PromotionId
}
id! {
    /// Names one browser's wish to be told about one card.
    SubscriptionId
}
id! {
    /// Names one card in one kind of wallet, for as long as the card keeps its key.
    PassId
}

id! {
    ApiKeyId
}
id! {
    WebhookId
}

impl ApiKeyId {
    /// What events name as their actor.
    pub fn as_actor(self) -> AccountId {
        AccountId(self.0)
    }
}

impl TillId {
    /// What events name as their actor when nobody has given a PIN.
    pub fn as_actor(self) -> AccountId {
        AccountId(self.0)
    }
}

impl BusinessId {
    /// The log of what belongs to no business.
    pub const PLATFORM: Self = Self(Uuid::nil());

    /// An account and the first business that it opens have one id.
    pub fn registered_by(owner: AccountId) -> Self {
        Self(owner.0)
    }
}
