-- Yields the number under which all spellings of an NFC text are stored. It ignores all that
-- `spellings` may ignore, and a little more, in few steps, because ingest computes it for every text.
-- It uses MD5, because hash() may change between DuckDB versions, and 24 bits, which compress well.
CREATE MACRO spelling_key(_text) AS (md5_number(
    replace(replace(replace(replace(
        regexp_replace(
            CASE WHEN strlen(_text) = length(_text) THEN lower(_text) ELSE unaccented(lower(narrow(_text))) END,
            '[\s\x{A0}\x{2000}-\x{200A}\x{202F}\x{3000}_\-‐‑‒–—־,;:!?"“”„«»‹›()\[\]…¿¡*•。、・「」『』،؛؟۔।॥.''’‘ʼ`´׳\x{640}\x{AD}\x{200B}-\x{200F}\x{2060}\x{FEFF}]+',
            '', 'g'),
        'ae', 'a'), 'oe', 'o'), 'ue', 'u'), 'aa', 'a')
) & 16777215)::INTEGER;
