-- Yields the id and uid of each variety that the dictionaries added to `earlier` use.
SELECT id, uid FROM earlier.langvar
WHERE id IN (
    SELECT langvar FROM earlier.denotation SEMI JOIN earlier.addition USING (source)
    UNION SELECT langvar FROM earlier_gloss SEMI JOIN earlier.addition USING (source)
)
ORDER BY uid;
