-- Yields the varieties that each name fits best: one if the name is clear, a NULL if unknown.
CREATE MACRO named_varieties(_names) AS TABLE
SELECT n._typed AS typed, a.langvar
FROM alias AS a RIGHT JOIN (SELECT unnest(_names) AS _typed, nfc_normalize(_typed) AS _nfc) AS n ON a.name = fold(n._nfc)
QUALIFY rank() OVER (PARTITION BY n._typed ORDER BY a.rank) = 1;
