-- Yields each text's own entry, with its fold, and whether it is the best attested under its key.
-- If so, `look_up` would choose it too, and this step is much quicker to plan.
SELECT text, node, txt, meanings, form, meanings = most
FROM (
    SELECT *, fold(nfc) AS form, max(meanings) OVER (PARTITION BY text) AS most
    FROM same_key($texts::VARCHAR[], [$langvar::INTEGER])
)
WHERE txt = nfc;
