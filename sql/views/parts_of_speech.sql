-- Yields the part of speech of each denotation that has one. Needs `ingest --all-tables`.
-- Ids move between dumps, so the class is found by its text; the id is that of the dumps seen.
CREATE VIEW parts_of_speech AS
SELECT d.id AS denotation, d.meaning, d.text, d.language, part.txt AS part_of_speech
FROM denotation_class AS c
JOIN denotations AS d ON c.denotation = d.id
JOIN expr AS part ON c.expr2 = part.id
WHERE c.expr1 = (
    SELECT coalesce(min(e.id), 22080019) FROM expr AS e WHERE e.txt = 'PartOfSpeechProperty'
);
