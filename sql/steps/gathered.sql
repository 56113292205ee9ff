-- Yields the rows that earlier chunks have set down.
FROM temp.gathered;
