-- A spike's topics are compared with one rival's week. Beside any other rival they stand alone.
with shares as (
    select
        spike_topics.*,
        if(spikes.compared_week is null, null, spikes.rival) as rival
    from spike_topics
    inner join spikes using (spike_id)
)

select
    spike_id,
    rival,
    list((topic, share) order by share desc, topic asc)[:5] as alone,
    case
        when rival is not null
            then list(
                (topic, share, compared_share) order by share + compared_share desc, topic asc
            )[:5]
    end as compared
from shares
group by spike_id, rival
order by spike_id
