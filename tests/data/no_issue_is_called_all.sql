select *
from {{ ref('int_issues') }}
where {{ stop_if(
    "issue = 'all'", "'No issue can be called \"all\", which names pooled rows; rename it.'"
) }}
