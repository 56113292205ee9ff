-- Yields the number of the first line in `parsed` that is neither empty nor a JSON object, or NULL.
SELECT min(line) FROM parsed
WHERE NOT regexp_full_match(json, '\s*') AND NOT (json_valid(json) AND regexp_matches(json, '^\s*\{'));
