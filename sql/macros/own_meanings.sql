-- Yields each origin's meanings, for a query that neither omits nor lists sources.
-- For any other query, the connection puts `own_meanings_sourced` in its place.
CREATE MACRO own_meanings(_origins, _omit_sources, _omit_meanings, _merge) AS TABLE
SELECT m.origin, m.meaning, NULL::INTEGER[] AS sources FROM meanings_of(_origins, _omit_meanings, _merge) AS m;
