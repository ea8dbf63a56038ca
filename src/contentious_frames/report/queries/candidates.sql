select
    term,
    if(burst_rank <= 40, burst_rank, null) as burst_rank,
    if(tfidf_rank <= 40, tfidf_rank, null) as tfidf_rank
from issue_candidates
where least(burst_rank, tfidf_rank) <= 40
order by term
