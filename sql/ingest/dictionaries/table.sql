-- Yields a batch from a user's rows in `parsed`, whose `cells` are in the varieties `$uids`.
-- A cell's commas may be a phrase's own if another cell of its row is a phrase. Each cell also gives
-- an empty word, so that a row with no words is still counted.
WITH cell AS (
    SELECT line, unnest($uids) AS language, unnest(tidied) AS txt,
        len([c FOR c IN tidied IF is_phrase(c)]) AS phrases
    FROM (SELECT line, [tidy(replace(c, chr(160), ' ')) FOR c IN cells] AS tidied FROM parsed)
),
word AS (
    SELECT line, language, unnest(synonyms(txt, phrases > is_phrase(txt)::INTEGER) || ['']) AS txt
    FROM cell
)
SELECT line AS sense, language, txt,
    CASE
        WHEN regexp_full_match(txt, '(?i)[\p{Pd}−?.…_/* ]+|#?n/a|n\.a\.|#[a-z/0]+[!?]') THEN 'placeholders'
        ELSE 'word'
    END AS kind
FROM word;
