-- Yields the one expression that each text means: itself, else its nearest and commonest spelling.
CREATE MACRO look_up(_texts, _langvars) AS TABLE
SELECT DISTINCT ON (s.text) s.text, s.node, s.txt, s.exact
FROM spellings(_texts, _langvars) AS s
ORDER BY s.text, s.exact DESC, fold(s.txt) <> fold(s.text), list_position(_langvars, s.langvar),
    s.meanings DESC, s.txt;
