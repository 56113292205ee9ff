-- Yields the pairs of `previous` in which each side is the other's best, so one to one.
FROM previous
QUALIFY row_number() OVER (
    PARTITION BY text, language ORDER BY distance, merit DESC, tiebreak DESC, translation
) = 1 AND row_number() OVER (
    PARTITION BY translation, language ORDER BY distance, merit DESC, text_meanings DESC, text
) = 1;
