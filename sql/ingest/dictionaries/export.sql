-- Yields a batch from the rows of an export in `parsed`, less the quotes that guard CSV's formulas.
SELECT sense, language, if($is_csv, regexp_replace(txt, '^''(\s*[=+\-@])', '\1'), txt) AS txt, 'word' AS kind
FROM (
    SELECT line AS sense, unnest([$source, coalesce(language, '')]) AS language, unnest([text, translation]) AS txt
    FROM parsed
);
