-- A name that a member no longer has. History shows it for their events up to `until_position`.
create table former_names (
    business_id uuid not null references logs on delete cascade,
    account_id uuid not null,
    until_position bigint not null,
    name text not null,
    primary key (business_id, account_id, until_position)
);
