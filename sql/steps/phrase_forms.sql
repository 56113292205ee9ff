-- Yields a variety's expressions that are written as several words, with their bare forms.
WITH folded AS MATERIALIZED (
    SELECT node, txt, meanings, fold(txt) AS form FROM expr
    WHERE langvar = $langvar AND meanings > 0 AND length(txt) <= $longest AND regexp_matches(txt, '.[ _\-].')
)
SELECT node, txt, meanings, bare(form) FROM folded;
