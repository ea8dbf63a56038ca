select
    *,
    auc_low <= 0.55 or brier_skill <= 0.02 as is_slight
from model_scores
where spikes > 0 or issue = 'all'
order by issue, camp, rival, model, validation
