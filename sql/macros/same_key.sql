-- Yields every expression of the varieties that is stored under the same key as one of the texts.
-- Each join has one key, so that it filters the scan.
CREATE MACRO same_key(_texts, _langvars) AS TABLE
SELECT w._typed AS text, w._nfc AS nfc, e.node, e.langvar, e.txt, e.meanings
FROM expr AS e
JOIN (
    SELECT t._typed, t._nfc, spelling_key(t._nfc) AS _key
    FROM (SELECT unnest(_texts) AS _typed, nfc_normalize(_typed) AS _nfc) AS t
) AS w ON e.key = w._key
JOIN (SELECT unnest(_langvars) AS _langvar) AS v ON e.langvar = v._langvar
WHERE e.meanings > 0;
