-- Yields the normal spelling of an NFC text: narrow, unmarked and in lower case, with one kind of
-- apostrophe, and one space in place of hyphens, underscores and stray punctuation.
CREATE MACRO fold(_text) AS regexp_replace(
    trim(regexp_replace(
        regexp_replace(unmarked(lower(narrow(_text))), '[’‘ʼ`´׳]', '''', 'g'),
        '(\.*([\s\x{A0}\x{2000}-\x{200A}\x{202F}\x{3000}_\-‐‑‒–—־,;:!?"“”„«»‹›()\[\]…¿¡*•。、・「」『』،؛؟۔।॥]|$))+', ' ', 'g')),
    '^'' ?(.*[^. ])[. ]*''$', '\1');
