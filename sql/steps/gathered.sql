-- Yields the rows that earlier chunks have set down.
FROM memory.main.gathered;
