-- Yields a lower-case text with one spelling for letters that people type in place of each other.
-- The last step drops the Devanagari dot, chr(2364), which many writers leave out.
CREATE MACRO alike(_text) AS replace(replace(
    replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(_text,
        'ς', 'σ'), 'ß', 'ss'), 'æ', 'ae'), 'œ', 'oe'), 'ё', 'е'), 'ş', 'ș'), 'ţ', 'ț'), 'õ', 'ő'), 'û', 'ű'),
        'ك', 'ک'), 'ي', 'ی'), 'ى', 'ی'),
    'l·l', 'l.l'), chr(2364), '');
