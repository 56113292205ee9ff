-- Yields, in `gloss`, those of `dump_definitions` that have a text and a meaning that was kept.
INSERT INTO gloss
SELECT d.meaning, d.langvar, nfc_normalize(d.txt), d.id, m.source
FROM dump_definitions AS d JOIN meaning AS m ON d.meaning = m.id
WHERE d.txt <> ''
ORDER BY d.meaning, d.id;
