-- Yields what all spellings of an NFC text share: its fold, less spaces and apostrophes.
-- One pass, because ingest runs it on every expression. Stored keys depend on it.
CREATE MACRO squeeze(_text) AS regexp_replace(
    replace(lower(_text), 'ς', 'σ'),
    '[\s\pZ_\-‐‑‒–—־''’‘ʼ`´\x{AD}\x{301}\x{5B0}-\x{5BD}\x{5C1}\x{5C2}\x{64B}-\x{652}\x{200B}\x{200E}\x{200F}\x{FEFF}]+',
    '', 'g');
