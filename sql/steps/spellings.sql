-- Yields every spelling of each folded text, and whether it is spaced the same way.
SELECT text AS form, node, langvar, txt, meanings, fold(txt) = text AS spaced_alike
FROM spellings($texts::VARCHAR[], $langvars::INTEGER[]);
