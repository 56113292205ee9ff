-- Yields `crowded` with the added meanings that now have more than so many expressions.
DELETE FROM crowded WHERE meaning < 0;
INSERT INTO crowded
SELECT meaning FROM denotation WHERE meaning < 0 GROUP BY meaning HAVING count(*) > $size ORDER BY meaning;
