-- Yields the one expression that each text is a spelling of. An entry with three meanings or more
-- is a word of its own, which never gives way to one with other letters. Otherwise the best attested
-- for its odds wins. Half a meaning is taken off each count, so that one stray entry weighs little.
CREATE MACRO look_up(_texts, _langvars) AS TABLE
SELECT DISTINCT ON (s.text) s.*
FROM spellings(_texts, _langvars) AS s
ORDER BY s.text, s.spacing, list_position(_langvars, s.langvar),
    s.other_letters AND bool_or(s.odds = 1 AND s.meanings > 2) OVER (PARTITION BY s.text),
    (s.meanings - 0.5) / s.odds DESC, s.txt;
