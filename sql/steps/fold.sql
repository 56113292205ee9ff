-- Yields the fold and the bare form of each text, in order.
SELECT form, bare(form) AS bare
FROM (SELECT fold(nfc) AS form FROM (SELECT nfc_normalize(unnest($texts::VARCHAR[])) AS nfc));
