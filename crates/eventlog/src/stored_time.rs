use chrono::{DateTime, NaiveDate, TimeDelta, Utc};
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

/// The same for a time or a date that may be null.
#[derive(Clone, Copy, Debug)]
pub struct StoredOption<T>(pub Option<T>);

impl From<StoredOption<DateTime<Utc>>> for Option<DateTime<Utc>> {
    fn from(time: StoredOption<DateTime<Utc>>) -> Self {
        time.0
    }
}

impl From<StoredOption<NaiveDate>> for Option<NaiveDate> {
    fn from(date: StoredOption<NaiveDate>) -> Self {
        date.0
    }
}

impl<T: Type<Postgres>> Type<Postgres> for StoredOption<T> {
    fn type_info() -> PgTypeInfo {
        T::type_info()
    }
}

impl Decode<'_, Postgres> for StoredOption<DateTime<Utc>> {
    fn decode(value: PgValueRef<'_>) -> Result<Self, BoxDynError> {
        Ok(Self(<Option<StoredTime> as Decode<Postgres>>::decode(value)?.map(Into::into)))
    }
}

impl Decode<'_, Postgres> for StoredOption<NaiveDate> {
    fn decode(value: PgValueRef<'_>) -> Result<Self, BoxDynError> {
        let epoch =
            DateTime::from_timestamp(POSTGRES_EPOCH_SECONDS, 0).unwrap_or_default().date_naive();
        let date = |days: i32| {
            epoch.checked_add_signed(TimeDelta::days(days.into())).unwrap_or(NaiveDate::MAX)
        };
        Ok(Self(<Option<i32> as Decode<Postgres>>::decode(value)?.map(date)))
    }
}
