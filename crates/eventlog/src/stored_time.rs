use chrono::{DateTime, TimeDelta, Utc};
use sqlx::{
    Decode, Postgres, Type,
    error::BoxDynError,
    postgres::{PgTypeInfo, PgValueRef},
};

/// PostgreSQL counts microseconds from the year 2000.
const POSTGRES_EPOCH_SECONDS: i64 = 946_684_800;

/// A time from a row that may have been tampered with. The driver panics on `infinity` and on years
/// that it cannot hold; here they become the last time there is, which no hash or replay agrees with.
#[derive(Clone, Copy, Debug)]
pub struct StoredTime(DateTime<Utc>);

impl From<StoredTime> for DateTime<Utc> {
    fn from(time: StoredTime) -> Self {
        time.0
    }
}

impl Type<Postgres> for StoredTime {
    fn type_info() -> PgTypeInfo {
        DateTime::<Utc>::type_info()
    }
}

impl Decode<'_, Postgres> for StoredTime {
    fn decode(value: PgValueRef<'_>) -> Result<Self, BoxDynError> {
        let since_epoch = TimeDelta::microseconds(<i64 as Decode<Postgres>>::decode(value)?);
        let time = DateTime::from_timestamp(POSTGRES_EPOCH_SECONDS, 0)
            .and_then(|epoch| epoch.checked_add_signed(since_epoch));
        Ok(Self(time.unwrap_or(DateTime::<Utc>::MAX_UTC)))
    }
}
