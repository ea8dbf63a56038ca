with listed as (
    select
        spike_id,
        rival,
        count(*) filter (where role = 'spike') as documents,
        bool_or(role = 'response') as has_response
    from {{ ref('spike_documents') }}
    group by spike_id, rival
)

select spikes.spike_id as fault
from {{ ref('spikes') }} as spikes
left join listed using (spike_id, rival)
where
    spikes.documents is distinct from listed.documents
    or listed.has_response != (spikes.response_week is not null)
union all
select 'issue_weeks does not add up to document_issues' as fault
where
    (select coalesce(sum(documents), 0) from {{ ref('issue_weeks') }})
    != (select count(*) from {{ ref('document_issues') }})
union all
select 'not every spike has a label for every rival' as fault
where
    (
        select count(*)
        from {{ ref('int_spikes') }} as spikes
        inner join {{ ref('int_camp_pairs') }} as pairs on spikes.camp = pairs.camp
    )
    != (select count(*) from {{ ref('responses') }})
union all
select own.spike_id || ' and ' || theirs.spike_id || ' are replies to each other' as fault
from {{ ref('responses') }} as own
inner join {{ ref('responses') }} as theirs
    on own.responds_to = theirs.spike_id and own.spike_id = theirs.responds_to
where own.label = 'reply' and theirs.label = 'reply'
