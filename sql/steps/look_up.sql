-- Yields the expression that each text is a spelling of, if there is one.
SELECT text, node, txt, meanings, spacing, other_letters OR other_capitals
FROM look_up($texts::VARCHAR[], $langvars::INTEGER[]);
