-- Yields each text's own entry, and whether it is the best attested under its key. If so, `look_up`
-- would choose it too, and this step is much quicker to plan.
SELECT text, any_value(node) FILTER (txt = nfc) AS own, any_value(nfc),
    any_value(meanings) FILTER (txt = nfc) AS own_meanings, own_meanings = max(meanings)
FROM same_key($texts::VARCHAR[], [$langvar::INTEGER])
GROUP BY text
HAVING own IS NOT NULL;
