-- Each issue and camp's first contentious frame. For another, filter on `frames.frame` instead.
select
    frames.issue,
    frames.camp,
    frames.frame,
    frames.is_supported,
    spike_id,
    spike_documents.role,
    documents.date,
    documents.outlet,
    documents.text
from frames
inner join frame_spikes using (issue, camp, frame)
inner join spikes using (spike_id)
inner join spike_documents using (spike_id)
inner join documents using (document_id)
where
    frames.issue != 'all'
    and frames.polarity = 'contentious'
    and frames.rank = 1
    and spikes.label = 'escalated'
order by spike_id asc, spike_documents.role desc, documents.date asc, documents.document_id asc
