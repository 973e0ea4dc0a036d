-- Punctuation parts the words of a name, so that "elena" finds Ma.Elena and any apostrophe finds D'Ávila.
delete from contact_words where (business_id, ref) in (
    select business_id, ref from contacts where searchable_name ~ '[-''’‘`ʼ"“”«».,()\[\]/]');

with respelled as (
    update contacts
    set searchable_name = btrim(regexp_replace(searchable_name, '[- ''’‘`ʼ"“”«».,()\[\]/]+', ' ', 'g'))
    where searchable_name ~ '[-''’‘`ʼ"“”«».,()\[\]/]'
    returning business_id, ref, searchable_name
)
insert into contact_words
select distinct business_id, ref, word from respelled, unnest((string_to_array(searchable_name, ' '))[2:]) as word;
