-- Yields each expression with its language and its number of meanings.
CREATE VIEW expressions AS
SELECT e.id, e.txt AS text, v.uid AS language, e.meanings
FROM expr AS e JOIN langvar AS v ON e.langvar = v.id;
