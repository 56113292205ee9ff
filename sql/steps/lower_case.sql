-- Yields `previous` in lower case. Texts that become the same share a position.
SELECT * REPLACE (
    min(position) OVER (PARTITION BY lower(text)) AS position, lower(text) AS text, lower(translation) AS translation
)
FROM previous;
