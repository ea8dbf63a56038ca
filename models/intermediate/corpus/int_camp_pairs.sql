with documents as (
    select * from {{ ref('int_documents') }}
),

camps as (
    select distinct camp from documents
)

select
    camps.camp,
    rivals.camp as rival
from camps
inner join camps as rivals on camps.camp != rivals.camp
