-- Both projections have a new version, so their rows are built again from the logs.
drop table activity;

-- What happened at the counter in a full block of positions, packed into one value.
create table activity_blocks (
    business_id uuid not null,
    last_position bigint not null,
    last_recorded_at timestamptz not null,
    entries bytea not null,
    primary key (business_id, last_position)
);
-- It is mostly random ids, which do not compress.
alter table activity_blocks alter column entries set storage external;

alter table customer_cards
    -- The earliest of this card's and those merged into it.
    add column first_enrolled_at timestamptz,
    add column last_visit_at timestamptz,
    add column last_visit_branch_id uuid,
    -- How many of its business's thresholds the balance has reached. Most stamps leave it as it is,
    -- where an index of balances would change with each.
    add column standing integer not null default 0,
    add column seen_in_hour timestamp generated always as (
        date_trunc('hour', greatest(first_enrolled_at, last_visit_at) at time zone 'UTC')) stored;

create index customer_cards_by_last_seen on customer_cards (business_id, seen_in_hour, enrolled_position);
create index customer_cards_by_standing on customer_cards (business_id, standing, enrolled_position)
    where standing > 0;

-- The balances from which a card is close to a reward, and has one.
create table card_thresholds (
    business_id uuid primary key,
    balances bigint[] not null
);
