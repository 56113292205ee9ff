-- Yields a lower-case text with one spelling for letters that people type in place of each other.
CREATE MACRO alike(_text) AS
    replace(replace(replace(replace(replace(replace(replace(replace(replace(replace(_text,
        'ς', 'σ'), 'ß', 'ss'), 'æ', 'ae'), 'œ', 'oe'), 'ё', 'е'), 'ş', 'ș'), 'ţ', 'ț'),
        'ك', 'ک'), 'ي', 'ی'), 'ى', 'ی');
