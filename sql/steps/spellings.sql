-- Yields the expressions that have each of the folded texts as their fold, perhaps spaced otherwise.
WITH found AS MATERIALIZED (
    SELECT text AS form, node, langvar, txt, meanings, fold(txt) AS own
    FROM same_key($texts::VARCHAR[], $langvars::INTEGER[])
)
SELECT form, node, langvar, txt, meanings, own = form AS spaced_alike
FROM found WHERE form <> '' AND replace(own, ' ', '') = replace(form, ' ', '');
