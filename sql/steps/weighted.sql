-- Yields `previous` with the weighted score in place of PanLex's on pivot rows.
SELECT * REPLACE (coalesce(weighted, score) AS score) FROM previous;
