-- Yields how much likelier one text is to translate another for looking like it. Cognates gain, and
-- a pair loses if only one of them is capitalised, or only one is a phrase.
CREATE MACRO resemblance(_a, _b) AS exp(
    1.25 * jaro_similarity(lower(_a), lower(_b)) ** 4
    - 0.4 * ((lower(_a[1]) = _a[1]) <> (lower(_b[1]) = _b[1]))::INTEGER
    - 0.2 * (contains(_a, ' ') <> contains(_b, ' '))::INTEGER
);
