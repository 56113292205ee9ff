"""Cut panlex_mwe/data/demo.zip out of the open lexicon.

    python tools/cut_demo.py LEXICON_DIR

Only EDICT, CC-CEDICT and the FreeDict dictionaries under a Creative Commons licence are used,
with WordNet's definitions of their English expressions.
"""

import argparse
import tempfile
import zipfile
from pathlib import Path

import duckdb

from panlex_mwe.files import DATA
from panlex_mwe.ingest.demo import DEMO_DUMP, DEMO_NAME

VARIETIES = {
    "eng": "English", "bul": "български", "cmn": "普通话", "deu": "Deutsch", "ell": "ελληνικά",
    "epo": "Esperanto", "fin": "suomi", "fra": "français", "ind": "bahasa Indonesia",
    "ita": "italiano", "jpn": "日本語", "nld": "Nederlands", "nob": "bokmål", "pol": "polski",
    "por": "português", "rus": "русский", "spa": "español", "swe": "svenska",
}  # fmt: skip

NOTICE = """Not PanLex: a small excerpt of open dictionaries, in the layout of its dump.
It shows the product working, and no more: do not quote figures measured on it.

EDICT: Jim Breen and the Electronic Dictionary Research and Development Group, CC BY-SA 3.0.
CC-CEDICT: MDBG and the CC-CEDICT editors, CC BY-SA 4.0.
FreeDict: WikDict (Karl Bartel), from Wiktionary's contributors, CC BY-SA 3.0;
and ESPDIC (Paul Denisowski), CC BY 3.0.
source.csv gives each dictionary's authors, address and licence.

Entries were selected and split into expressions; quality and group are model-assigned.
The translations are under CC BY-SA 4.0: https://creativecommons.org/licenses/by-sa/4.0/
The definitions are from WordNet 3.0, under the licence that follows.

"""

CUT = r"""
CREATE TABLE allowed AS FROM sources
    WHERE label IN ('edict', 'cedict') OR (label LIKE 'freedict-%' AND license LIKE 'CC%');
CREATE TABLE variety AS
    SELECT own.*, v.id AS old
    FROM own JOIN varieties AS v ON v.lang_code = own.code AND v.var_code = '0';
CREATE TABLE word AS
    SELECT key, variety.id AS langvar, txt
    FROM words JOIN variety ON words.langvar = variety.old::INT
    WHERE length(txt) <= 30;
CREATE TABLE link AS
    SELECT source, meaning, key, langvar FROM links JOIN word ON key = links.expr
    WHERE source IN (SELECT id FROM allowed);
CREATE TABLE fame AS SELECT key, count(DISTINCT source) AS sources FROM link GROUP BY key;

-- The English expressions that most dictionaries list, and those that the demo rates.
CREATE TABLE phrase AS
    SELECT key, txt FROM word JOIN fame USING (key)
    WHERE langvar = 1 AND regexp_full_match(txt, '[a-z]+( [a-z]+){1,2}')
    ORDER BY txt IN (SELECT mwe FROM ratings) DESC, sources DESC, md5(txt) LIMIT 3000;
CREATE TABLE part AS
    SELECT key FROM word
    WHERE langvar = 1 AND txt IN (SELECT unnest(string_split(txt, ' ')) FROM phrase);

-- Of a word's meanings in one dictionary, those whose other words are best known come first.
CREATE TABLE merit AS
    SELECT meaning, avg(sources) AS merit FROM link JOIN fame USING (key)
    GROUP BY meaning HAVING count(*) BETWEEN 2 AND 5 AND count(DISTINCT langvar) > 1;
CREATE TABLE ranked AS
    SELECT *, row_number() OVER (PARTITION BY key, source ORDER BY merit DESC, meaning) AS place
    FROM link JOIN merit USING (meaning);
CREATE TABLE kept AS SELECT meaning FROM ranked SEMI JOIN phrase USING (key) WHERE place <= 2;

-- A second leg from each translation of those expressions, for pivots and round trips.
CREATE TABLE leg AS SELECT DISTINCT key FROM link SEMI JOIN kept USING (meaning) WHERE langvar <> 1;
INSERT INTO kept
    SELECT meaning FROM ranked SEMI JOIN leg USING (key) ANTI JOIN kept USING (meaning)
    WHERE place = 1
    QUALIFY row_number() OVER (PARTITION BY key ORDER BY md5(meaning::VARCHAR)) <= 3;
INSERT INTO kept SELECT meaning FROM ranked SEMI JOIN part USING (key) WHERE place = 1;
-- The rated expressions keep more, so that the examples have something to show.
CREATE TABLE shown AS SELECT key FROM link WHERE meaning IN (
    SELECT meaning FROM link JOIN phrase USING (key) WHERE txt IN (SELECT mwe FROM ratings));
INSERT INTO kept SELECT meaning FROM ranked SEMI JOIN shown USING (key) WHERE place <= 2;
INSERT INTO kept SELECT meaning FROM ranked JOIN word USING (key)
    WHERE word.langvar = 1 AND place <= 4
        AND txt IN (SELECT unnest(string_split(mwe, ' ')) FROM ratings);

CREATE TABLE tie AS
    SELECT DISTINCT dense_rank() OVER (ORDER BY source, meaning) AS meaning, source, langvar, txt
    FROM (SELECT source, meaning, key FROM link SEMI JOIN kept USING (meaning))
    JOIN word USING (key);

-- Each definition is a meaning with one expression, so it adds no translation.
CREATE TABLE size AS
    SELECT meaning, count(*) AS size FROM links SEMI JOIN glosses USING (meaning) GROUP BY ALL;
CREATE TABLE candidate AS
    SELECT word.txt, glosses.txt AS definition, key IN (SELECT key FROM phrase) AS is_phrase,
        row_number() OVER (PARTITION BY key ORDER BY size DESC, meaning) AS place
    FROM glosses JOIN size USING (meaning) JOIN links USING (meaning) JOIN word ON key = links.expr
    WHERE key IN (SELECT key FROM phrase UNION SELECT key FROM part)
        AND word.txt IN (SELECT txt FROM tie WHERE langvar = 1);
CREATE TABLE defined AS
    SELECT (SELECT max(meaning) FROM tie) + row_number() OVER (ORDER BY txt, definition) AS meaning,
        txt, definition
    FROM candidate WHERE is_phrase OR place <= 3;
INSERT INTO tie SELECT meaning, 0, 1, txt FROM defined;
INSERT INTO allowed BY NAME
    SELECT 0 AS id, 'wordnet' AS label, 'https://wordnet.princeton.edu' AS url, 5 AS quality,
        'Princeton University' AS author, 'WordNet 3.0' AS title, 0 AS grp, title AS license;

CREATE TABLE expr AS
    SELECT row_number() OVER (ORDER BY langvar, txt) AS id, langvar, txt
    FROM (SELECT langvar, txt FROM tie UNION SELECT id, name FROM variety);
"""

MEMBERS = {
    "langvar": """
        SELECT variety.id, code AS lang_code, 0 AS var_code, expr.id AS name_expr
        FROM variety JOIN expr ON langvar = variety.id AND txt = name ORDER BY 1""",
    "source": """
        SELECT id, label, url, author, title, quality, grp, license FROM allowed
        WHERE id IN (SELECT source FROM tie) ORDER BY id""",
    "expr": "FROM expr ORDER BY id",
    "meaning": "SELECT DISTINCT meaning AS id, source FROM tie ORDER BY id",
    "denotation": """
        SELECT row_number() OVER (ORDER BY meaning, expr.id) AS id, meaning, expr.id AS expr
        FROM tie JOIN expr USING (langvar, txt) ORDER BY 1""",
    "definition": """
        SELECT meaning AS id, meaning, 1 AS langvar, definition AS txt FROM defined ORDER BY 1""",
}


def main() -> None:
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("lexicon", type=Path)
    folder = parser.parse_args().lexicon
    db = duckdb.connect()
    db.read_csv(str(folder / "source.csv")).create("sources")
    db.read_csv(str(folder / "langvar.csv"), all_varchar=True).create("varieties")
    db.read_csv(str(DATA / "demo-ratings.tsv"), skiprows=1).create("ratings")
    db.read_parquet(str(folder / "denotation.parquet")).create("links")
    db.read_parquet(str(folder / "definition.parquet")).create("glosses")
    words = db.read_parquet(str(folder / "expr.parquet"), file_row_number=True)
    words.project("file_row_number AS key, langvar, txt").create("words")
    db.execute(
        "CREATE TABLE own AS "
        "SELECT unnest(range(1, len($1) + 1)) AS id, unnest($1) AS code, unnest($2) AS name",
        [[*VARIETIES], [*VARIETIES.values()]],
    )
    db.execute(CUT)
    with tempfile.TemporaryDirectory() as scratch, zipfile.ZipFile(DEMO_DUMP, "w") as dump:
        contents = {
            "LICENSE.txt": NOTICE.encode()
            + Path(__file__).with_name("wordnet-licence.txt").read_bytes()
        }
        for name, query in MEMBERS.items():
            db.sql(query).write_csv(str(Path(scratch, name)))
            contents[f"{name}.csv"] = Path(scratch, name).read_bytes()
        for name, data in contents.items():
            dump.writestr(zipfile.ZipInfo(f"{DEMO_NAME}/{name}"), data, zipfile.ZIP_DEFLATED, 9)
    print(f"wrote {DEMO_DUMP}: {DEMO_DUMP.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
