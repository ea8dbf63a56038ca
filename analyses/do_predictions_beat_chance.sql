select
    model,
    validation,
    spikes,
    macro_f1,
    auc,
    auc_low,
    auc_high,
    brier_skill,
    has_skill as beats_chance,
    note
from model_scores
-- The other validations let a model see the spikes that it is scored on.
where issue = 'all' and camp = 'all' and validation in ('cross_validation', 'forward')
order by model, validation
