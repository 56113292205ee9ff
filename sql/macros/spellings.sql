-- Yields every expression of the varieties that is one of the texts, however either is spelled.
CREATE MACRO spellings(_texts, _langvars) AS TABLE
SELECT w._typed AS text, e.node, e.langvar, e.txt, e.meanings, e.txt = w._nfc AS exact
FROM expr AS e
JOIN (
    SELECT t._typed, t._nfc, unnest(_langvars) AS _langvar, spelling_key(t._nfc) AS _key
    FROM (SELECT unnest(_texts) AS _typed, nfc_normalize(_typed) AS _nfc) AS t
) AS w ON e.langvar = w._langvar AND e.key = w._key AND squeeze(e.txt) = squeeze(w._nfc)
WHERE e.meanings > 0;
