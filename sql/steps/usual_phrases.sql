-- Yields a fixed sample of a variety's best-attested phrases of two lower-case words.
SELECT txt AS mwe FROM (
    SELECT txt FROM expr
    WHERE langvar = $langvar AND meanings > 0 AND regexp_full_match(txt, '\p{Ll}{1,40} \p{Ll}{1,40}')
    ORDER BY meanings DESC, md5(txt) LIMIT $among
)
ORDER BY md5(reverse(txt)) LIMIT $most;
