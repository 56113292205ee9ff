-- Yields the expression that each text means, if there is one.
SELECT text, node, txt, exact FROM look_up($texts::VARCHAR[], $langvars::INTEGER[]);
