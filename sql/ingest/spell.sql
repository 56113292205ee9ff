-- Yields a batch of the dump's expressions in NFC, with their spelling keys.
SELECT id, langvar, spelling_key(nfc) AS key, nfc AS txt
FROM (SELECT id, langvar, nfc_normalize(txt) AS nfc FROM batch);
