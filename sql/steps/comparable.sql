-- Yields each text of the table `texts` as string measures compare it.
SELECT txt, bare(plain) AS form FROM (SELECT txt, unmarked(lower(txt)) AS plain FROM texts);
