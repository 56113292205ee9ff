-- Yields every expression that may be a spelling of one of the texts, and how far it is from it.
-- `spacing` is 0 if the words and hyphens agree, 1 if only the words do, and else 2. `odds` is how
-- many times better attested than the text's own entry it must be, to be taken in its place.
CREATE MACRO spellings(_texts, _langvars) AS TABLE
WITH _folded AS MATERIALIZED (
    SELECT k.*, v.lang_code, fold(k.nfc) AS _typed_form, fold(k.txt) AS _entry_form
    FROM langvar AS v JOIN same_key(_texts, _langvars) AS k ON v.id = k.langvar
),
_joined AS MATERIALIZED (
    SELECT f.*,
        alike(regexp_replace(f._typed_form, '[ ''\x{200C}]', '', 'g')) AS _t,
        alike(regexp_replace(f._entry_form, '[ ''\x{200C}]', '', 'g')) AS _e
    FROM _folded AS f
)
SELECT j.text, j.node, j.langvar, j.txt, j.meanings,
    j._typed_form <> j._entry_form AS other_letters,
    lower(j.txt) <> j.txt AND lower(j.nfc) = j.nfc AS other_capitals,
    CASE
        WHEN len(string_split(j._typed_form, ' ')) <> len(string_split(j._entry_form, ' ')) THEN 2
        ELSE (regexp_matches(j.nfc, '.[-‐‑].') <> regexp_matches(j.txt, '.[-‐‑].'))::INTEGER
    END AS spacing,
    CASE
        WHEN j.txt = j.nfc THEN 1
        -- A Turkish capital I stands for ı before it stands for i.
        WHEN contains(j.txt, 'ı') AND j.txt = lower(replace(j.nfc, 'I', 'ı')) THEN 1.5
        WHEN j._typed_form <> j._entry_form THEN 10
        -- Vowel points, full stops and acronyms are written on purpose.
        WHEN (unmarked(j.txt) = j.txt) <> (unmarked(j.nfc) = j.nfc) OR contains(j.txt, '.') <> contains(j.nfc, '.') THEN 50
        WHEN lower(j.txt) <> j.txt THEN 10
        ELSE 4
    END * CASE WHEN j.txt <> j.nfc AND length(j.nfc) > 1 AND upper(j.nfc) = j.nfc AND lower(j.nfc) <> j.nfc THEN 10 ELSE 1 END AS odds
FROM _joined AS j
WHERE j.txt = j.nfc OR (
    j._t <> ''
    -- An affix such as -ship is not the word.
    AND (NOT regexp_matches(j.txt, '^-|-$') OR regexp_matches(j.nfc, '^-|-$'))
    AND (
        j._t = j._e OR toneless(j._typed_form, j.lang_code) = j._entry_form
        -- Accents may be left out, but those that are typed must be right.
        OR (bare(j._t) = bare(j._e) AND (j._t = bare(j._t) OR j._e LIKE regexp_replace(j._t, '[ -~α-ωا-ی]', '_', 'g')))
        OR j._t = replace(replace(replace(replace(replace(j._e, 'ä', 'ae'), 'ö', 'oe'), 'ü', 'ue'), 'å', 'aa'), 'ø', 'oe')
    )
);
