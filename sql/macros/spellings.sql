-- Yields every expression of the varieties that is one of the texts, however either is spelled.
-- Each join has one key, so that it filters the scan. The CASE keeps the comparison of texts out
-- of the joins, where it would be computed for the whole language.
CREATE MACRO spellings(_texts, _langvars) AS TABLE
SELECT w._typed AS text, e.node, e.langvar, e.txt, e.meanings, e.txt = w._nfc AS exact
FROM expr AS e
JOIN (
    SELECT t._typed, t._nfc, spelling_key(t._nfc) AS _key
    FROM (SELECT unnest(_texts) AS _typed, nfc_normalize(_typed) AS _nfc) AS t
) AS w ON e.key = w._key
JOIN (SELECT unnest(_langvars) AS _langvar) AS v ON e.langvar = v._langvar
WHERE CASE WHEN e.meanings > 0 THEN e.txt = w._nfc OR squeeze(e.txt) = squeeze(w._nfc) END;
