-- Yields the multiword expressions of a variety: each fold once, in its commonest spelling.
SELECT form, first(txt ORDER BY meanings DESC, txt DESC) AS txt
FROM (
    SELECT fold(txt) AS form, txt, meanings FROM expr
    WHERE langvar = $langvar AND meanings > 0 AND length(txt) <= $longest
)
WHERE contains(form, ' ')
GROUP BY form
ORDER BY form;
