create table slugs (
    slug text collate "C" primary key,
    business_id uuid not null unique references logs on delete cascade
);

-- All that is known of who a customer is. Deleting the row erases them.
create table contacts (
    business_id uuid not null,
    ref uuid not null,
    customer_id uuid not null,
    name text not null,
    searchable_name text collate "C" not null,
    phone text collate "C" not null,
    email text collate "C",
    primary key (business_id, ref)
);

create unique index contacts_by_id on contacts (business_id, customer_id);
create unique index contacts_by_phone on contacts (business_id, phone);
create index contacts_by_name on contacts (business_id, searchable_name, ref);
create index contacts_by_email on contacts (business_id, email, ref) where email is not null;
create index contacts_by_last_digits on contacts (business_id, right(phone, 4), ref);

-- The index of the words of a name after its first. A B-tree gives the first few matches in order
-- however many there are, which a GIN index on `contacts` cannot.
create table contact_words (
    business_id uuid not null,
    ref uuid not null,
    word text collate "C" not null,
    primary key (business_id, ref, word),
    foreign key (business_id, ref) references contacts on delete cascade
);

create index contact_words_by_word on contact_words (business_id, word, ref);
