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

-- The id of a card that was merged away, and the customer whom it now opens.
create table merged_cards (
    business_id uuid not null references logs on delete cascade,
    customer_id uuid not null,
    ref uuid not null,
    survivor_id uuid not null,
    primary key (business_id, customer_id),
    unique (business_id, ref)
);

create index merged_cards_by_survivor on merged_cards (business_id, survivor_id);

-- The claim that an entry is reversed once. It holds the reason, which may be about a person, and
-- so goes with the customer.
create table reversals (
    business_id uuid not null references logs on delete cascade,
    reversed_position bigint not null,
    customer_id uuid not null,
    reason text,
    primary key (business_id, reversed_position)
);

create index reversals_by_customer on reversals (business_id, customer_id);

-- What a business's privacy notice says of it.
create table privacy_details (
    business_id uuid primary key references logs on delete cascade,
    address text not null,
    privacy_contact text not null
);
