-- Yields the counts of the batch that `stage` has judged: of its senses, of its words in each
-- variety, of what was skipped for each reason, and of the texts under each unknown code.
SELECT 'senses', CASE WHEN is_loaded THEN 'loaded' WHEN is_filtered THEN 'filtered' ELSE 'rejected' END, count(*)
FROM judged_sense GROUP BY 2
UNION ALL
SELECT 'varieties', langvar::VARCHAR, count(*) FROM judged SEMI JOIN (FROM judged_sense WHERE is_loaded) USING (sense)
WHERE kind = 'word' GROUP BY 2
UNION ALL
SELECT 'skipped', kind, count(*) FROM judged WHERE kind NOT IN ('word', 'definition') GROUP BY 2
UNION ALL
SELECT 'skipped', if(this.is_table, 'rows with no word', 'senses with no word, or with no translation or definition'), count(*)
FROM judged_sense, this WHERE is_loaded IS NOT TRUE AND has_reason IS NOT TRUE GROUP BY 2
UNION ALL
SELECT 'unknown', language, count(*) FROM judged WHERE kind = 'texts in an unknown language' GROUP BY 2;
