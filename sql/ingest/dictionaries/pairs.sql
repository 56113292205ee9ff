-- Yields a batch from the lines in `parsed`. A line with a tab is cut there, and any other at spaces.
WITH cut AS MATERIALIZED (
    SELECT line, txt, regexp_split_to_array(trim(txt, E' \t'), if(contains(trim(txt, E' \t'), E'\t'), ' *\t[\t ]*', ' +')) AS words
    FROM parsed WHERE trim(txt, E' \t') <> ''
)
SELECT line AS sense, unnest([$source, $target]) AS language, unnest(words) AS txt, 'word' AS kind
FROM cut WHERE len(words) = 2
UNION ALL
SELECT line, NULL, txt, 'lines that are not two words' FROM cut WHERE len(words) <> 2;
