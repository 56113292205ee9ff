-- Yields a text with case, apostrophes and separators levelled: 'Ivory_Tower' is 'ivory tower'.
-- Invisible marks, Arabic and Hebrew vowel points and Cyrillic stress marks go too.
CREATE MACRO fold(_text) AS trim(regexp_replace(
    regexp_replace(
        regexp_replace(replace(lower(nfc_normalize(_text)), 'ς', 'σ'), '[’‘ʼ`´]', '''', 'g'),
        '[\x{AD}\x{301}\x{5B0}-\x{5BD}\x{5C1}\x{5C2}\x{64B}-\x{652}\x{200B}\x{200E}\x{200F}\x{FEFF}]', '', 'g'),
    '[\s\pZ_\-‐‑‒–—־]+', ' ', 'g'));
