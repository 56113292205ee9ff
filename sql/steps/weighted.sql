-- Yields `previous` with the weighted score in place of PanLex's on pivot rows.
SELECT * REPLACE (CASE distance WHEN 2 THEN tiebreak ELSE score END::DOUBLE AS score) FROM previous;
