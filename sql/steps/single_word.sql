-- Yields the rows of `previous` with no white space on either side.
FROM previous WHERE NOT regexp_matches(text || translation, '[\s\pZ\p{Cc}]') AND '' NOT IN (text, translation);
