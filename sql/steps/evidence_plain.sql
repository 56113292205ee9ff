-- Yields `previous` without the names of its pivots, which then are not looked up.
SELECT * REPLACE (NULL::VARCHAR AS via) FROM previous;
