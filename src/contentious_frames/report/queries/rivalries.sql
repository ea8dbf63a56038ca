select
    *,
    -- A lead is a z score, so its standard error is 1.
    lead - 1.96 as lead_low,
    lead + 1.96 as lead_high,
    response_p_value <= 0.05 as follows_beyond_chance
from rivalries
where (camp = 'all') = (rival = 'all')
order by lead_q_value, issue, camp, rival
