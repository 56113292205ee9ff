-- Yields the number under which all spellings of an NFC text are stored. It ignores all that
-- `spellings` may ignore, and a little more, in few steps, because ingest computes it for every text.
-- It uses MD5, because hash() may change between DuckDB versions, and 24 bits, which compress well.
CREATE MACRO spelling_key(_text) AS (md5_number(
    replace(replace(replace(replace(
        regexp_replace(
            -- The first two cases give what the last would, in about half the time.
            CASE
                WHEN strlen(_text) = length(_text) THEN lower(_text)
                WHEN NOT regexp_matches(_text, '[·ÆØßæøĐđıŁłŒœĲĳǢǣǼ-ǿẞς\x{600}-\x{6FF}\x{FB00}-\x{FFEF}]|[a-zA-Z][\x{400}-\x{4FF}]|[\x{400}-\x{4FF}][a-zA-Z]')
                    THEN strip_accents(lower(_text))
                ELSE unaccented(lower(narrow(_text)))
            END,
            '[\s\x{A0}\x{2000}-\x{200A}\x{202F}\x{3000}_\-‐‑‒–—־,;:!?"“”„«»‹›()\[\]…¿¡*•。、・「」『』،؛؟۔।॥.''’‘ʼ`´׳\x{640}\x{AD}\x{200B}-\x{200F}\x{2060}\x{FEFF}]+',
            '', 'g'),
        'ae', 'a'), 'oe', 'o'), 'ue', 'u'), 'aa', 'a')
) & 16777215)::INTEGER;
