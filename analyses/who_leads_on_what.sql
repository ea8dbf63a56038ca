-- Of each pair, the camp that tends to move first. Only `has_lead` is a finding.
select
    issue,
    camp,
    rival,
    lead,
    lead_q_value,
    has_lead
from rivalries
where lead > 0
order by has_lead desc, lead desc, issue asc, camp asc, rival asc
