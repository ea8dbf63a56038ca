select distinct
    issue,
    dimension,
    keyword
from {{ source('study', 'keywords') }}
