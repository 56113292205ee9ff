-- Yields the number under which all spellings of an NFC text are stored. MD5, because hash()
-- may change between DuckDB versions; 24 bits, because closely spaced keys compress well.
CREATE MACRO spelling_key(_text) AS (md5_number(squeeze(_text)) & 16777215::UHUGEINT)::INTEGER;
