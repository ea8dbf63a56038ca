select
    responses.* exclude (issue, camp, kl_divergence),
    round(avg(responses.similarity) over pair, 9) as mean_similarity
from responses
inner join spikes using (spike_id)
window pair as (partition by responses.issue, responses.camp, responses.rival)
order by spikes.issue, spikes.week_start, spikes.burst_day, spikes.camp, responses.rival
