-- Yields the temporary macros with which the steps of this folder turn a field into words.

-- A text with one space between its words, and none around them.
CREATE OR REPLACE TEMP MACRO tidy(_text) AS
    trim(regexp_replace(_text, '\s{2,}|[\t\n\r\f\v]', ' ', 'g'));

-- A text without its remarks in brackets. The second pass takes the brackets around other brackets.
CREATE OR REPLACE TEMP MACRO without_remarks(_text) AS tidy(regexp_replace(regexp_replace(_text,
    '\([^()]*\)|\[[^\[\]]*\]|（[^（）]*）|\{[^{}]*\}', '', 'g'), '\([^()]*\)', '', 'g'));

CREATE OR REPLACE TEMP MACRO word_count(_text) AS len(string_split(_text, ' '));

-- Whether a text is so long that a comma in its translation is more likely a part of that.
CREATE OR REPLACE TEMP MACRO is_phrase(_text) AS word_count(_text) > 2;

-- The parts of a text between semicolons or spaced slashes, and those of a part between commas.
-- Neither cuts within brackets, and a comma between digits belongs to the number.
CREATE OR REPLACE TEMP MACRO clauses(_text) AS
    regexp_extract_all(replace(_text, ' / ', ';'), '(?:\([^()]*\)|[^;；؛])+');
CREATE OR REPLACE TEMP MACRO items(_text) AS
    [trim(_item) FOR _item IN regexp_extract_all(_text, '(?:\([^()]*\)|\d,\d|[^,，、،])+')];

-- The synonyms that a text lists. In the translation of a phrase, a comma divides only single words.
CREATE OR REPLACE TEMP MACRO synonyms(_text, _of_phrase) AS CASE
    WHEN NOT regexp_matches(_text, '[,;/，；、،؛]') THEN [_text]
    ELSE flatten([
        CASE
            WHEN _of_phrase AND regexp_matches(_clause, '[^\s,] +[^\s,]|[，、]') THEN [trim(_clause)]
            ELSE items(_clause)
        END
        FOR _clause IN clauses(_text)
    ])
END;

-- The words in a published dictionary's field of translations. A slash between two words divides
-- them, and a few letters after it are another ending, as in `młody/szy`.
CREATE OR REPLACE TEMP MACRO listed_words(_text, _of_phrase) AS CASE
    WHEN NOT regexp_matches(_text, '[,;/，；、،؛(\[{（]') OR regexp_matches(_text, '&[\w.-]+;') THEN [_text]
    WHEN regexp_full_match(_text, '\pL{4,}(/\pL+)+') THEN [_word FOR _word IN string_split(_text, '/') IF length(_word) > 3]
    ELSE [_word FOR _word IN synonyms(without_remarks(_text), _of_phrase) IF _word <> '']
END;

-- Whether a piece of a gloss is short and plain enough to be a translation.
CREATE OR REPLACE TEMP MACRO is_short(_text, _most_words) AS
    _text <> '' AND word_count(_text) <= _most_words
    AND NOT regexp_matches(_text, '[=:"“”„→()\[\]]|[\p{Han}\p{Hiragana}\p{Katakana}]{7}');
