-- Compare pairs within an issue: one with few documents teaches the classifier less.
select
    issue,
    camp,
    rival,
    separation,
    separation_low,
    separation_high,
    is_distinct
from rivalries
where camp < rival and 'all' not in (camp, rival) and separation is not null
order by issue != 'all' asc, issue asc, separation desc, camp asc, rival asc
