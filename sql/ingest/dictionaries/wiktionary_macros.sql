-- Yields the temporary macros that follow Wiktionary's conventions.

-- The code of a word's language. Under Chinese, only the tags tell the other Sinitic languages.
CREATE OR REPLACE TEMP MACRO tagged_code(_code, _tags) AS CASE
    WHEN _code NOT IN ('zh', 'cmn') OR _tags IS NULL THEN _code
    WHEN list_has_any(_tags, ['Traditional-Chinese', 'Traditional Chinese', 'traditional']) THEN 'zh-Hant'
    WHEN list_has_any(_tags, ['Simplified-Chinese', 'Simplified Chinese', 'simplified']) THEN 'zh-Hans'
    WHEN list_contains(_tags, 'Mandarin') THEN _code
    WHEN list_contains(_tags, 'Cantonese') THEN 'yue'
    WHEN list_has_any(_tags, ['Hokkien', 'Min-Nan', 'Southern-Min', 'Teochew']) THEN 'nan'
    WHEN list_contains(_tags, 'Hakka') THEN 'hak'
    WHEN list_contains(_tags, 'Wu') THEN 'wuu'
    WHEN list_contains(_tags, 'Dungan') THEN 'dng'
    WHEN list_contains(_tags, 'Min') THEN 'zhx-min'
    ELSE _code
END;

-- A word as the title of its page has it: without the marks of stress, length and vowels that only
-- dictionaries write. Yiddish is spelled with its points, and other scripts need their joiners.
CREATE OR REPLACE TEMP MACRO page_title(_text, _code) AS CASE
    WHEN strlen(_text) = length(_text) OR _code = 'yi' THEN _text
    WHEN _code IN ('ru', 'uk', 'be', 'sh', 'sr') AND regexp_matches(_text, '[ѐѝ]')
        THEN unmarked(replace(replace(_text, 'ѐ', 'е'), 'ѝ', 'и'))
    WHEN regexp_matches(_text, '[\x{400}-\x{6FF}]') THEN unmarked(_text)
    WHEN _code IN ('sh', 'sl', 'la', 'hr', 'bs', 'sr')
        THEN regexp_replace(toneless(nfc_normalize(_text), 'hbs'), '[\x{300}-\x{304}\x{306}\x{30F}\x{311}]', '', 'g')
    WHEN _code = 'grc' THEN regexp_replace(system.main.translate(_text, 'ᾰᾱῐῑῠῡ', 'ααιιυυ'), '[\x{304}\x{306}]', '', 'g')
    ELSE _text
END;

-- The numbers in a sense index such as `1`, `2a` or `1, 3–5`.
CREATE OR REPLACE TEMP MACRO index_numbers(_index) AS flatten([
    range(_span[1]::INTEGER, least(_span[-1]::INTEGER, _span[1]::INTEGER + 50) + 1)
    FOR _span IN [regexp_extract_all(_part, '\d{1,4}') FOR _part IN regexp_extract_all(_index, '\d+(?: ?[-–] ?\d+)?')]
]);

CREATE OR REPLACE TEMP MACRO lower_words(_text) AS
    regexp_extract_all(lower(_text), '[\p{Han}\p{Hiragana}\p{Katakana}]|\pL+');

-- A piece of an English gloss without the `to` of a verb or the article of a noun.
CREATE OR REPLACE TEMP MACRO cited(_text, _pos) AS CASE
    WHEN _pos = 'verb' THEN regexp_replace(_text, '^[Tt]o ', '')
    WHEN _pos IN ('noun', 'name') THEN regexp_replace(_text, '^([Aa]n?|[Tt]he) ', '')
    ELSE _text
END;

-- Whether a piece of a gloss says what kind of word this is, or runs on from another piece.
CREATE OR REPLACE TEMP MACRO describes(_text) AS regexp_matches(_text,
    '(?i)^(used|denot(es|ing)|indicat(es|ing)|express(es|ing)|forms|see|especially|usually|often|such as|'
    'particularly|which|who|that|and|or|one who|any) |\b(kind|type|sort|species|form|synonym|name|variety) of\b|'
    ' or |\betc\b|\b[ei]\.[ge]\b|\w surname|^surname|given name|(relat|pertain)ing to');
