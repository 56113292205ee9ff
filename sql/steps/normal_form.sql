-- Yields each text of the table `texts` with its fold.
SELECT txt, fold(nfc) AS form FROM (SELECT txt, nfc_normalize(txt) AS nfc FROM texts);
