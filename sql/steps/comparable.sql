-- Yields each text as string measures compare it, in order.
SELECT bare(form) AS plain FROM (SELECT unmarked(lower(unnest($texts::VARCHAR[]))) AS form);
