-- Yields what `score --all` may score in a variety: each fold once, in its best-attested spelling,
-- and a lower-case one before a title.
SELECT form, first(node ORDER BY place) AS node, first(txt ORDER BY place) AS txt
FROM (
    SELECT fold(txt) AS form, node, txt,
        (-(meanings - 0.5) / CASE WHEN lower(txt) = txt THEN 1 ELSE 4 END, txt) AS place
    FROM expr
    WHERE langvar = $langvar AND meanings > 0 AND length(txt) <= $longest AND NOT regexp_matches(txt, '^\p{Pd}|\p{Pd}$')
)
GROUP BY form
ORDER BY form;
