-- Yields `previous` ranked by the weights that the hints give. A pivot row takes those of its
-- pivots, the best one's most. `hint_score` is a row's share among those that it competes with.
SELECT * EXCLUDE (weight) REPLACE (weight AS merit),
    CASE WHEN position IN (SELECT position FROM memory.main.hint)
        THEN round(weight / sum(weight) OVER (PARTITION BY position, language, distance), 6)
    END AS hint_score
FROM (
    SELECT f.*, (1e6 * (f.merit + 1e-4) * CASE WHEN f.distance = 1 THEN coalesce(own.weight, 1) ELSE (
        4 * coalesce(p1.weight, 1) + 2 * coalesce(p2.weight, p1.weight, 1) + coalesce(p3.weight, p1.weight, 1)
    ) / 7 END)::BIGINT + 1 AS weight
    FROM previous AS f
    LEFT JOIN memory.main.hint AS own ON f.position = own.position AND f.node = own.node
    LEFT JOIN memory.main.hint AS p1 ON f.position = p1.position AND f.pivots[1] = p1.node
    LEFT JOIN memory.main.hint AS p2 ON f.position = p2.position AND f.pivots[2] = p2.node
    LEFT JOIN memory.main.hint AS p3 ON f.position = p3.position AND f.pivots[3] = p3.node
);
