-- MM-DD.
alter table contacts add column birthday text collate "C";
create index contacts_by_birthday on contacts (business_id, birthday, customer_id) where birthday is not null;

alter table business_profiles
    add column milestones jsonb not null default '[]',
    add column bonuses jsonb not null default '[]',
    add column centavos_per_stamp bigint,
    add column welcome_gift text,
    add column birthday_gift text,
    add column expiry_months bigint,
    add column expiry_tightened_at timestamptz;

alter table customer_cards
    add column active_at timestamptz,
    -- In the system that the card was imported from.
    add column enrolled_on date,
    -- Finds the cards whose stamps may have lapsed. It is a month so that most stamps leave it as it
    -- is, and so write no index entry.
    add column idle_since_month timestamp generated always as (
        case when stamps > 0 then date_trunc('month', active_at at time zone 'UTC') end) stored;
create index customer_cards_by_idleness on customer_cards (business_id, idle_since_month, ref)
    where idle_since_month is not null;

create table unredeemed_gifts (
    business_id uuid not null,
    -- The position of the event that granted it.
    id bigint not null,
    ref uuid not null,
    kind text not null,
    reward text not null,
    expires_on date,
    primary key (business_id, id)
);
create index unredeemed_gifts_by_card on unredeemed_gifts (business_id, ref, id);

create or replace view cardholders as
select business_id, customer_id as card_id, ref as card_ref, ref, customer_id, name, phone, email, birthday
from contacts
union all
select merged.business_id, merged.customer_id, merged.ref, holder.ref, holder.customer_id,
       holder.name, holder.phone, holder.email, holder.birthday
from merged_cards merged
cross join lateral (select ref, customer_id, name, phone, email, birthday from contacts
                    where (business_id, customer_id) = (merged.business_id, merged.survivor_id) limit 1) holder;
