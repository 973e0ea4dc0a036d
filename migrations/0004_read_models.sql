create table customer_cards (
    business_id uuid not null,
    ref uuid not null,
    enrolled_position bigint not null,
    enrolled_at timestamptz not null,
    stamps bigint not null,
    rewards_redeemed bigint not null,
    last_voted_survey_id text collate "C",
    accepts_promotions boolean not null,
    primary key (business_id, ref)
) with (fillfactor = 80);

create index customer_cards_by_enrolment on customer_cards (business_id, enrolled_position);

create table business_profiles (
    business_id uuid primary key,
    -- Always read whole and never searched, so it is one document.
    profile json not null
);

create table survey_rounds (
    business_id uuid not null,
    survey_id text collate "C" not null,
    question text not null,
    option1 text not null,
    option2 text not null,
    votes1 bigint not null default 0,
    votes2 bigint not null default 0,
    primary key (business_id, survey_id)
);

create table survey_votes (
    business_id uuid not null,
    survey_id text collate "C" not null,
    position bigint not null,
    ref uuid not null,
    option smallint not null,
    at timestamptz not null,
    primary key (business_id, survey_id, position)
);

create table admin_summaries (
    business_id uuid primary key,
    name text not null,
    searchable_name text not null,
    slug text not null,
    plan text not null,
    registered_at timestamptz not null,
    customer_count bigint not null default 0,
    total_stamps bigint not null default 0,
    total_rewards bigint not null default 0
) with (fillfactor = 70);

create index admin_summaries_by_registration on admin_summaries (registered_at, business_id);

-- One row for each event that insights count. Rows are only ever added.
create table activity (
    business_id uuid not null,
    position bigint not null,
    -- The stamps of a visit, or the position that a reversal undoes.
    amount bigint not null,
    happened_at timestamptz not null,
    recorded_at timestamptz not null,
    ref uuid not null,
    actor_id uuid,
    kind text collate "C" not null,
    primary key (business_id, position)
);

create index activity_of_rare_kinds on activity (business_id, kind) where kind in ('enrolment', 'reversal');
