select * from rivalry_years
order by camp, rival, year
