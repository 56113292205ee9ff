-- Yields the kept varieties, the kept sources and the added dictionaries, for the fingerprint.
SELECT
    (SELECT list(uid ORDER BY uid) FROM langvar WHERE expressions > 0),
    (SELECT list(id ORDER BY id) FROM source WHERE id >= 0),
    (SELECT list(content_digest ORDER BY content_digest) FROM addition);
