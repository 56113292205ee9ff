-- Yields the lowest id of a source, and the lowest of a meaning that is not one of the concepts.
SELECT (SELECT least(min(id), 0) FROM source), (SELECT least(min(id), 0) FROM meaning WHERE id > $concepts);
