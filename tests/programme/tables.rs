//! Damage to what the programme keeps outside the log.

use super::stage::Stage;
use crate::support::*;

#[tokio::test]
async fn damage_to_the_programmes_rows_is_found_and_a_rebuild_mends_it() {
    let stage = Stage::with(json!({
        "milestones": [{ "stamps": 3, "reward": "Galleta" }],
        "bonuses": [{ "weekdays": [2], "multiplier": 2 }],
        "centavosPerStamp": 1000, "welcomeGift": "Té", "birthdayGift": "Pastel", "expiryMonths": 3,
    }))
    .await;
    let (shop, ana) = (&stage.shop, stage.enrol(1, None).await);
    shop.stamp(&ana, 4).await;
    let sound = stage.customer(&ana).await;
    shop.assert_verifies().await;
    for (damage, kind) in [
        ("update business_profiles set milestones = '[]'", "readModel"),
        ("update business_profiles set bonuses = '7'", "readModel"),
        ("update business_profiles set centavos_per_stamp = 100", "readModel"),
        ("update business_profiles set welcome_gift = 'Un coche'", "readModel"),
        ("update business_profiles set birthday_gift = null", "readModel"),
        ("update business_profiles set expiry_months = 36", "readModel"),
        ("update business_profiles set expiry_tightened_at = null", "readModel"),
        ("update customer_cards set active_at = active_at + interval '1 year'", "readModel"),
        ("update customer_cards set enrolled_on = '2001-01-01'", "readModel"),
        ("update unredeemed_gifts set reward = 'Un coche'", "readModel"),
        ("update unredeemed_gifts set kind = 'birthday'", "readModel"),
        ("update unredeemed_gifts set expires_on = '2090-01-01'", "readModel"),
        ("update unredeemed_gifts set ref = gen_random_uuid()", "readModel"),
        ("delete from unredeemed_gifts where kind = 'welcome'", "readModel"),
        (
            "insert into unredeemed_gifts select business_id, id + 99, ref, kind, reward from unredeemed_gifts",
            "readModel",
        ),
        (
            "update snapshots set state = replace(state, 'Galleta', 'Un coche') where stream <> 'business'",
            "snapshot",
        ),
    ] {
        stage.server.database.run(damage).await;
        assert_eq!(shop.verification().await["problems"][0]["kind"], kind, "{damage}");
        stage.server.cli(&["projections", "rebuild"]).await.expect_ok();
        shop.assert_verifies().await;
    }
    assert_eq!(stage.customer(&ana).await, sound);
}
