-- The defaults are the brand of a business that has never changed it, so no profile is rebuilt.
alter table business_profiles
    add column logo_id uuid,
    add column stamp_icon text not null default 'heart',
    add column stamp_picture_id uuid,
    add column hides_lealtad boolean not null default false;

-- The pictures that each brand names now. Events hold only their ids, so a replaced one is gone.
create table pictures (
    business_id uuid not null,
    picture_id uuid not null,
    media_type text not null,
    content bytea not null,
    primary key (business_id, picture_id)
);
