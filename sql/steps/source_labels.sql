-- Yields `previous` with the labels of each row's sources in place of their ids.
SELECT previous.* REPLACE (
    array_to_string(list_sort([known.labels[id] FOR id IN list_distinct(sources)]), '; ') AS sources
)
FROM previous, (SELECT map(list(id), list(coalesce(label, id::VARCHAR))) AS labels FROM source) AS known;
