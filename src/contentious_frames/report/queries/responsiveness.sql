select
    *,
    asymmetry > 0 and asymmetry_p_value <= 0.05 as is_followed_more
from responsiveness
where (camp = 'all') = (rival = 'all')
order by issue != 'all', lower(issue), issue, camp, rival
