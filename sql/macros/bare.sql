-- Yields a folded text as people type it without accents. They do so in the Latin, Greek and Arabic
-- scripts. In the others a mark makes another letter, as in й, が and का, so it stays.
CREATE MACRO bare(_form) AS CASE
    WHEN regexp_matches(_form, '[\x{400}-\x{5FF}\x{700}-\x{1DFF}\x{2E80}-\x{10FFFF}]') THEN alike(_form)
    ELSE unaccented(_form)
END;
