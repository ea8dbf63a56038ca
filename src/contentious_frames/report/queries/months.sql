-- The months of each camp's trends.
with calendar as (
    select distinct
        camp,
        month,
        camp_documents
    from trends
)

select
    camp,
    list(month order by month) as months,
    list(camp_documents order by month) as camp_documents
from calendar
group by camp
order by camp
