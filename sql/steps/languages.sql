-- Yields the varieties with words that fit a query: the one it means first, then by size.
SELECT uid, name, english_name, lang_code, expressions
FROM langvar
WHERE expressions > 0 AND (
    list_contains($meant::INTEGER[], id)
    OR contains(fold(concat_ws(' | ', uid, name, english_name)), fold($query))
)
ORDER BY list_contains($meant::INTEGER[], id) DESC, expressions DESC, uid;
