-- Yields each language's code, and the uid of the variety that the code stands for.
SELECT v.lang_code, v.uid FROM alias AS a JOIN langvar AS v ON a.langvar = v.id AND a.name = v.lang_code;
