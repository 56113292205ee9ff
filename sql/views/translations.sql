-- Yields every direct translation, in both directions, scored as direct_pairs scores it.
-- A view takes no list of origins: the texts are group keys, so filters on them reach the scans.
CREATE VIEW translations AS
SELECT text, source_language, language, translation, sum(quality)::BIGINT AS score
FROM (
    SELECT a.txt AS text, av.uid AS source_language, bv.uid AS language, b.txt AS translation,
        max(coalesce(src.quality, 0)) AS quality
    FROM expr AS a
    JOIN langvar AS av ON a.langvar = av.id
    JOIN sense AS s ON s.node = a.node
    JOIN denotation AS d ON d.meaning = s.meaning AND d.node <> s.node
    JOIN source AS src ON d.source = src.id
    JOIN langvar AS bv ON d.langvar = bv.id
    JOIN expr AS b ON b.node = d.node
    GROUP BY 1, 2, 3, 4, coalesce(src.source_group, d.meaning)
)
GROUP BY 1, 2, 3, 4;
