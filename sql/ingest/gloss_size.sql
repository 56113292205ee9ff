-- Yields the number and length of the definitions for the fingerprint, or no row if there are none.
SELECT count(*), sum(strlen(txt)) FROM gloss HAVING count(*) > 0;
