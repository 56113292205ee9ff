-- Yields an NFC text without Cyrillic stress marks, Hebrew and Arabic vowel points, the Arabic
-- stretching stroke and invisible characters.
CREATE MACRO unmarked(_text) AS regexp_replace(_text,
    '([\x{400}-\x{4FF}])[\x{300}\x{301}\x{304}\x{30F}\x{311}]+|'
    '[\x{591}-\x{5BD}\x{5BF}\x{5C1}\x{5C2}\x{5C7}\x{640}\x{64B}-\x{652}\x{670}\x{AD}\x{200B}\x{200D}-\x{200F}\x{2060}\x{FEFF}]',
    '\1', 'g');
