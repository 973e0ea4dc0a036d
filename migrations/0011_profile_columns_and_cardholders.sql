-- A business's profile gets columns of its own, in place of a copy of the write side's state.
alter table business_profiles
    add column registered_at timestamptz,
    add column slug text,
    add column plan text,
    -- Null is unlimited.
    add column customer_limit bigint,
    add column customer_count bigint,
    add column time_zone text,
    add column name text,
    add column reward text,
    add column color text,
    add column text_color_scheme text,
    add column logo_url text,
    add column stamps_per_reward bigint,
    add column survey_is_enabled boolean,
    add column banner_message text,
    -- The latest round, if there has been one.
    add column survey_id text collate "C",
    add column question text,
    add column option1 text,
    add column option2 text,
    add constraint business_profiles_whole_round check (num_nulls(survey_id, question, option1, option2) in (0, 4));

-- One row at a time, so that a damaged one is left empty and stops no other.
do $$ declare business uuid; begin
    for business in select business_id from business_profiles loop
        begin
            update business_profiles set
                registered_at = 'epoch'::timestamptz
                    + (profile #>> '{business,registered,at}')::bigint * interval '1 millisecond',
                slug = profile #>> '{business,slug}',
                plan = profile #>> '{business,plan}',
                customer_limit = (profile #>> '{business,customer_limit}')::bigint,
                customer_count = (profile #>> '{business,customer_count}')::bigint,
                time_zone = profile #>> '{business,time_zone}',
                name = profile #>> '{business,card,name}',
                reward = profile #>> '{business,card,reward}',
                color = profile #>> '{business,card,color}',
                text_color_scheme = profile #>> '{business,card,textColorScheme}',
                logo_url = profile #>> '{business,card,logoUrl}',
                stamps_per_reward = (profile #>> '{business,card,stampsPerReward}')::bigint,
                survey_is_enabled = (profile #>> '{survey,is_enabled}')::boolean,
                banner_message = profile #>> '{survey,banner_message}',
                survey_id = profile #>> '{survey,round,surveyId}',
                question = profile #>> '{survey,round,question}',
                option1 = profile #>> '{survey,round,option1}',
                option2 = profile #>> '{survey,round,option2}'
            where business_id = business;
        exception when data_exception or check_violation or program_limit_exceeded then
            null;
        end;
    end loop;
end $$;

-- Version 0 is "not built yet", so a damaged profile is built again from its log.
with damaged as (
    delete from business_profiles
    where num_nulls(registered_at, slug, plan, customer_count, time_zone, name, reward, color, text_color_scheme,
                    logo_url, stamps_per_reward, survey_is_enabled, banner_message) > 0
    returning business_id
)
update checkpoints set version = 0, position = 0, paused_reason = null
where projection = 'business_profile' and business_id in (select business_id from damaged);

alter table business_profiles
    drop column profile,
    alter column registered_at set not null,
    alter column slug set not null,
    alter column plan set not null,
    alter column customer_count set not null,
    alter column time_zone set not null,
    alter column name set not null,
    alter column reward set not null,
    alter column color set not null,
    alter column text_color_scheme set not null,
    alter column logo_url set not null,
    alter column stamps_per_reward set not null,
    alter column survey_is_enabled set not null,
    alter column banner_message set not null;

-- Every card, present or merged away, with the contact that holds it now. Look one up by
-- `business_id` with `card_id` or `card_ref`, and many in a lateral subquery with `limit 1`: a plain
-- join can read all the cards of the business. The `limit` here keeps a plan from starting at `contacts`.
create view cardholders as
select business_id, customer_id as card_id, ref as card_ref, ref, customer_id, name, phone, email
from contacts
union all
select merged.business_id, merged.customer_id, merged.ref, holder.ref, holder.customer_id,
       holder.name, holder.phone, holder.email
from merged_cards merged
cross join lateral (select ref, customer_id, name, phone, email from contacts
                    where (business_id, customer_id) = (merged.business_id, merged.survivor_id) limit 1) holder;
