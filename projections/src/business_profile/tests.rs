use chrono_tz::Tz;
use lealtad_domain::{
    Event, PictureId,
    business::{Brand, BusinessEvent, Card},
    survey::{Survey, SurveyEvent},
    values::{Color, LogoUrl, Plan, StampIcon, TextColorScheme},
};

use super::{BusinessProfile, Profile};
use crate::{Reads, testing::*};

async fn profile(reads: &Reads) -> Profile {
    super::find(reads, SHOP).await.unwrap().value.unwrap()
}

#[tokio::test]
async fn the_profile_has_the_latest_card_brand_plan_and_time_zone() {
    let card = Card {
        name: text("Panadería Sol"),
        reward: text("Una concha"),
        color: Color::parse("#7C2D12").unwrap(),
        text_color_scheme: TextColorScheme::Light,
        logo_url: LogoUrl::parse("https://example.com/sol.png").unwrap(),
        stamps_per_reward: goal(6),
    };
    let time_zone = Tz::America__Tijuana;
    let moved = Event::Business(BusinessEvent::TimeZoneChanged { time_zone });
    let brand = Brand {
        logo_id: Some(PictureId(uuid::Uuid::from_u128(1))),
        stamp_icon: StampIcon::parse("croissant").unwrap(),
        stamp_picture_id: Some(PictureId(uuid::Uuid::from_u128(2))),
        hides_lealtad: true,
    };
    let branded = Event::Business(BusinessEvent::BrandChanged(brand.clone()));
    let shop = given([]).await.when([designed(card.clone()), went_pro(), branded, moved]).await;
    let expected = BusinessProfile {
        registered_at: shop.now,
        slug: SLUG.to_owned(),
        plan: Plan::Pro,
        customer_limit: None,
        customer_count: 0,
        time_zone,
        card,
        program: Default::default(),
        expiry_tightened_at: None,
        ownership: Default::default(),
        brand,
    };
    shop.then(async |reads| profile(reads).await.business, expected).await;
}

#[tokio::test]
async fn a_merge_and_a_deletion_each_free_a_place() {
    let shop = given([enrolled(MARIA), enrolled(JOSE)]).await;
    let shop = shop.when([enrolled(ANA), deleted(JOSE, 0)]).await.when(merged(ANA, MARIA, 0)).await;
    shop.then(async |reads| profile(reads).await.business.customer_count, 1).await;
}

#[tokio::test]
async fn a_survey_that_is_turned_off_keeps_its_latest_round() {
    let shop = given([round_started(1), Event::Survey(SurveyEvent::SurveyEnabled {})]).await;
    shop.then(async |reads| profile(reads).await.survey.open_round().cloned(), Some(round(1)))
        .await;

    let banner =
        Event::Survey(SurveyEvent::SurveyBannerChanged { banner_message: text("¡Vota!") });
    let shop =
        shop.when([round_started(2), banner, Event::Survey(SurveyEvent::SurveyDisabled {})]).await;
    let expected =
        Survey { is_enabled: false, banner_message: text("¡Vota!"), round: Some(round(2)) };
    shop.then(async |reads| profile(reads).await.survey, expected).await;
}

#[tokio::test]
async fn a_damaged_row_is_unreadable_and_the_error_names_its_column() {
    let shop = given([]).await;
    let after_damage = async |reads: &Reads| {
        let damage = sqlx::query("update business_profiles set time_zone = 'Luna'");
        damage.execute(reads.pool()).await.unwrap();
        match super::find(reads, SHOP).await {
            Err(sqlx::Error::ColumnDecode { index, .. }) => index,
            other => panic!("{other:?}"),
        }
    };
    shop.then(after_damage, r#""time_zone""#).await;
}
