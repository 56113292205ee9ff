-- Yields the one expression that each text is a spelling of. Half a meaning is taken off each
-- count, so that a single stray entry weighs little.
CREATE MACRO look_up(_texts, _langvars) AS TABLE
SELECT DISTINCT ON (s.text) s.*
FROM spellings(_texts, _langvars) AS s
ORDER BY s.text, s.spacing, list_position(_langvars, s.langvar), (s.meanings - 0.5) / s.odds DESC, s.txt;
