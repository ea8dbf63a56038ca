-- The other validations show how a score gets inflated, and predict nothing about a spike.
select
    spike_id,
    rival,
    model,
    validation,
    probability,
    predicted_label,
    is_hit,
    (base_rate > 0.5) = (actual_label in ('escalated', 'answered')) as is_base_rate_hit,
    note
from predictions
where model != 'base_rate' and validation in ('forward', 'cross_validation')
order by spike_id, rival, model, validation
