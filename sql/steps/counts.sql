-- Yields the database's size, by kind of row.
SELECT (SELECT count(*) FROM langvar WHERE expressions > 0) AS languages,
    (SELECT count(*) FROM source) AS sources,
    (SELECT count(*) FROM expr) AS expressions,
    (SELECT count(*) FROM meaning) AS meanings,
    (SELECT count(*) FROM denotation) AS denotations,
    (SELECT count(*) FROM rejected) AS rejected_rows,
    (SELECT string_agg(label, ', ' ORDER BY label) FROM source WHERE id < 0) AS added;
