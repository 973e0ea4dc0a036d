create table page_views (
    day date not null,
    -- A pattern such as /view/:slug, never an address.
    route text not null,
    views bigint not null,
    primary key (day, route)
);
