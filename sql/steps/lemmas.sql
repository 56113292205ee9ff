-- Yields the inflected forms of the table `dictionary`: each folded, and again without its accents.
-- `lemma` holds the lemma, its bare form and a `?` if it is unsure, apart by tabs.
WITH lemmas AS MATERIALIZED (
    SELECT lemma, folded, lemma || chr(9) || bare(folded) || chr(9) AS value
    FROM (SELECT lemma, fold(lemma) AS folded FROM (SELECT DISTINCT lemma FROM dictionary))
),
forms AS MATERIALIZED (
    SELECT fold(d.form) AS form, l.folded, l.value, d.unsure
    FROM dictionary AS d JOIN lemmas AS l USING (lemma)
),
inflected AS MATERIALIZED (SELECT form, bare(form) AS bare, value, unsure FROM forms WHERE form <> folded)
SELECT form, value || if(unsure, '?', '') AS lemma FROM inflected
UNION ALL
SELECT bare, value || '?' FROM inflected WHERE bare <> form;
