-- Yields each pair of `previous` once, at its least distance and best score.
FROM previous
QUALIFY row_number() OVER (
    PARTITION BY text, language, translation
    ORDER BY distance, merit DESC, tiebreak DESC, text_meanings DESC, via, list_sort(sources)
) = 1;
