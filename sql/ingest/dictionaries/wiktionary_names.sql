-- Yields the code and name of each language that the first Wiktionary entries in `parsed` mention.
WITH entry AS (
    SELECT unnest(from_json(json, '{"lang_code": "VARCHAR", "lang": "VARCHAR",
        "translations": [{"lang_code": "VARCHAR", "code": "VARCHAR", "lang": "VARCHAR"}]}'))
    FROM (FROM parsed WHERE regexp_matches(json, '^\s*\{') LIMIT 500)
),
named AS (
    SELECT lang_code, lang FROM entry
    UNION SELECT coalesce(t.lang_code, t.code), t.lang FROM (SELECT unnest(translations) AS t FROM entry)
)
FROM named WHERE lang_code IS NOT NULL AND lang IS NOT NULL;
