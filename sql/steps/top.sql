-- Yields the best rows of `previous` for each text and language.
FROM previous
QUALIFY row_number() OVER (
    PARTITION BY position, language ORDER BY distance, merit DESC, tiebreak DESC, translation
) <= $top;
