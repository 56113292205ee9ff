-- Yields the texts from which word vectors are learned: each phrase of a variety, and each of its
-- definitions together with the expressions that it defines. Names and titles are left out, since
-- they put words together for other reasons than their meanings.
WITH common AS MATERIALIZED (
    SELECT node, txt FROM expr
    WHERE langvar = $langvar AND meanings > 0 AND length(txt) <= $longest AND NOT regexp_matches(txt, '.\p{Lu}')
),
defined AS MATERIALIZED (
    SELECT DISTINCT ON (txt) meaning, left(txt, 2 * $longest) AS txt FROM gloss WHERE langvar = $langvar
    ORDER BY txt, meaning
)
SELECT DISTINCT lower(txt) AS txt, true AS is_phrase FROM common WHERE regexp_matches(txt, '[ -]')
UNION ALL
SELECT lower(concat_ws(' ', g.txt, n.names)), false
FROM defined AS g LEFT JOIN (
    SELECT d.meaning, string_agg(c.txt, ' ') AS names
    FROM denotation AS d SEMI JOIN defined USING (meaning) JOIN common AS c USING (node)
    GROUP BY 1
) AS n USING (meaning);
