-- All the shared topics, to which spikes refer, and each camp's largest.
select
    issue,
    camp,
    topic,
    share,
    top_terms,
    topic <= 10 as is_listed,
    count(*) over (partition by issue, camp) as total,
    round(sum(if(is_listed, share, 0)) over (partition by issue, camp), 9) as listed_share
from topics
qualify camp = 'both' or is_listed
order by issue, camp, topic
