-- Yields the varieties that have words.
CREATE VIEW languages AS
SELECT uid, name, english_name, lang_code, expressions, id FROM langvar WHERE expressions > 0;
