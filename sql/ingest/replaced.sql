-- Yields the added sources that a staged one replaces: those from the same path, or with the same
-- content. What follows a digest's first 32 characters stands for the languages that were kept.
SELECT source FROM addition
WHERE list_contains($paths, path_digest)
    OR left(content_digest, 32) IN (SELECT left(content_digest, 32) FROM staged_source);
