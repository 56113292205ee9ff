-- Yields each meaning's definitions.
CREATE VIEW definitions AS
SELECT d.id, d.meaning, v.uid AS language, d.txt AS definition
FROM gloss AS d LEFT JOIN langvar AS v ON d.langvar = v.id;
