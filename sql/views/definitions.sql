-- Yields each meaning's definitions. Needs `ingest --all-tables`.
CREATE VIEW definitions AS
SELECT d.id, d.meaning, v.uid AS language, d.txt AS definition
FROM definition AS d LEFT JOIN langvar AS v ON d.langvar = v.id;
