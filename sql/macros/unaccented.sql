-- Yields a lower-case text without any accent or vowel sign, and with look-alike letters unified.
CREATE MACRO unaccented(_text) AS alike(
    replace(replace(replace(replace(replace(strip_accents(_text),
        'ø', 'o'), 'ł', 'l'), 'đ', 'd'), 'ı', 'i'), 'ة', 'ه'));
