-- Yields `previous` in lower case.
SELECT * REPLACE (lower(position) AS position, lower(text) AS text, lower(translation) AS translation)
FROM previous;
