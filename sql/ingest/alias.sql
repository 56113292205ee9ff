-- Yields a refilled `alias`, from the varieties and the ISO 639 names in `iso`.
UPDATE langvar SET english_name = iso.name
FROM iso WHERE iso.code = langvar.lang_code AND iso.rank = 2;

DELETE FROM alias;

INSERT INTO alias
WITH usual AS (
    -- Variety 000 stands for its language, unless another is more than ten times as large.
    SELECT DISTINCT ON (lang_code) lang_code, id, expressions
    FROM (SELECT *, max(expressions) OVER (PARTITION BY lang_code) AS most FROM langvar)
    ORDER BY lang_code, (var_code = 0 AND expressions * 10 >= most) DESC, expressions DESC, var_code
),
meant AS (
    -- A macrolanguage stands for its standard member, if that has words.
    SELECT DISTINCT ON (code) code, id, expressions
    FROM (
        SELECT lang_code AS code, id, expressions, false AS member FROM usual
        UNION ALL
        SELECT macro, id, expressions, true FROM standard JOIN usual ON member = lang_code
    )
    ORDER BY code, expressions > 0 DESC, member DESC
),
named AS (
    SELECT uid AS name, id, expressions, 0 AS rank FROM langvar
    UNION ALL SELECT code, id, expressions, 1 FROM meant
    UNION ALL SELECT iso.name, id, expressions, rank FROM iso JOIN meant USING (code)
    UNION ALL
    SELECT name, id, expressions, CASE WHEN id IN (SELECT id FROM usual) THEN 5 ELSE 6 END
    FROM langvar WHERE name IS NOT NULL
)
-- A name prefers a variety that has words to one that has none. A code keeps its rank either way.
SELECT fold(name), id, min(rank + CASE WHEN rank > 1 AND expressions = 0 THEN 10 ELSE 0 END)
FROM named GROUP BY 1, 2 ORDER BY 1, 2;
