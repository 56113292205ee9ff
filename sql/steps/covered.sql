-- Yields the origins that have a direct translation in every target.
SELECT origin FROM links($origins::INTEGER[], $targets::INTEGER[], $omit::INTEGER[], []::INTEGER[], $merge, false)
GROUP BY origin HAVING count(DISTINCT langvar) = len($targets::INTEGER[]);
