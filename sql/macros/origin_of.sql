-- Yields the expression that a text is a spelling of, in a named language. A miss in simplified
-- Chinese is tried in traditional.
CREATE MACRO origin_of(_text, _language) AS TABLE
WITH _tried AS MATERIALIZED (
    SELECT list(w.id ORDER BY w.uid) AS _ids
    FROM (SELECT unnest(varieties(_language)) AS _id) AS n
    JOIN langvar AS v ON v.id = n._id
    JOIN langvar AS w ON w.uid = v.uid OR (v.uid = 'cmn-000' AND w.uid = 'cmn-001')
)
SELECT f.node, f.txt FROM look_up([_text], (SELECT t._ids FROM _tried AS t)) AS f;
