select * from class_scores
where camp != 'all' and model != 'base_rate'
order by issue = 'all', issue, camp, rival, model, validation, label
