select * from most_interrupted
order by camp asc, rival asc, interruptions desc, document_id asc
