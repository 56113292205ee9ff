-- Yields a text without the accents on its vowels, in the languages whose own spelling has none.
-- There, only dictionaries write them, to mark stress or length.
CREATE MACRO toneless(_text, _lang_code) AS CASE
    WHEN _lang_code IN ('bos', 'hbs', 'hrv', 'lat', 'slv', 'srp') THEN system.main.translate(_text,
        'áàâāăȁȃéèêēĕȅȇíìîīĭȉȋóòôōŏȍȏúùûūŭȕȗŕȑȓȳ', 'aaaaaaaeeeeeeeiiiiiiiooooooouuuuuuurrry')
    ELSE _text
END;
