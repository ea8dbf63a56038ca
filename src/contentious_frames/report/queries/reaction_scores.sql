select * from reaction_scores
order by camp, rival, model
