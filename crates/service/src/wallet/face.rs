//! What a pass says.

use chrono::{DateTime, Utc};
use lealtad_domain::{business::Business, program::Balance};
use lealtad_wallet::{Face, Line, Progress};

use crate::{
    card_art::Design,
    card_keys::Retirement,
    commands::Cardholder,
    links::Links,
    spanish::{full_date, gift_until},
};

const LOGO_SIDE: u32 = 512;

pub(super) fn face_of(
    links: &Links,
    business: &Business,
    card: Result<&Cardholder, Retirement>,
    now: DateTime<Utc>,
) -> Face {
    let (design, slug) = (Design::of(business), business.slug.as_str());
    let blank = Face {
        shop_name: business.card.name.as_str().to_owned(),
        palette: design.palette,
        shop_url: links.absolute(&format!("/view/{slug}")),
        logo_url: links.absolute(&design.icon_path(slug, LOGO_SIDE)),
        progress: None,
        front: Vec::new(),
        back: Vec::new(),
    };
    let url = &blank.shop_url;
    let (state, advice) = match card {
        _ if business.ownership.closed_at.is_some() => {
            ("El negocio cerró", "Este negocio ya no da sellos con Lealtad.".to_owned())
        }
        Ok(holder) => return filled_in(blank, links, business, holder, now),
        Err(Retirement::Merged) => (
            "Se unió con otra",
            format!(
                "Tus sellos están en tu otra tarjeta. Ábrela en {url}, o pídela en el mostrador."
            ),
        ),
        Err(Retirement::KeyReplaced) => (
            "Tiene un enlace nuevo",
            format!(
                "Pide el enlace nuevo en el mostrador y agrégala otra vez. Tus sellos siguen en {url}"
            ),
        ),
        Err(Retirement::Deleted) => ("Se eliminó", format!("Puedes sacar una nueva en {url}")),
    };
    Face {
        front: vec![line("state", "Esta tarjeta", state.to_owned())],
        back: vec![line("advice", "Qué hacer", advice)],
        ..blank
    }
}

fn filled_in(
    blank: Face,
    links: &Links,
    business: &Business,
    holder: &Cardholder,
    now: DateTime<Utc>,
) -> Face {
    let (card, goal, slug) =
        (&holder.card, business.card.stamps_per_reward, business.slug.as_str());
    let Balance { stamps, last_day } =
        Balance::new(card.stamps, card.active_at, business.expiry(), now);
    let (link, filled_slots) = (
        links.to_card(&business.slug, holder.contact.customer_id),
        stamps.clamp(0, goal.get().into()) as u32,
    );
    let reward =
        Some(business.card.reward.as_str()).filter(|it| !it.is_empty()).unwrap_or("Tu recompensa");
    let label = if goal.rewards_in(stamps) > 0 { "Lista para canjear" } else { "Recompensa" };
    let gifts = card.gifts.waiting(business.local_date(now));
    let gifts: Vec<_> =
        gifts.map(|gift| gift_until(gift.reward.as_str(), gift.expires_on)).collect();
    let back = [
        (!gifts.is_empty()).then(|| line("gifts", "Tus regalos", gifts.join("\n"))),
        last_day.map(|day| line("expiry", "Tus sellos valen hasta el", full_date(day))),
        Some(line("card", "Tu tarjeta", link.clone())),
        Some(line("terms", "Condiciones", links.absolute(&format!("/condiciones/{slug}")))),
    ];
    Face {
        progress: Some(Progress {
            stamps: if stamps > goal.get().into() {
                stamps.to_string()
            } else {
                format!("{stamps} de {}", goal.get())
            },
            filled_slots,
            stamps_picture_url: links
                .absolute(&Design::of(business).stamps_path(slug, filled_slots)),
            code: link,
        }),
        front: vec![line("reward", label, reward.to_owned())],
        back: back.into_iter().flatten().collect(),
        ..blank
    }
}

fn line(key: &'static str, label: &'static str, text: String) -> Line {
    Line { key, label, text }
}
