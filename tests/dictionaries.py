"""Small dictionaries in the published formats, and ways to see what a database made of them."""

import json

import panlex_mwe as pm

NAMES = {"en": "English", "de": "German", "ru": "Russian", "zh": "Chinese", "fi": "Finnish"}
GPL = "Available under the GNU General Public License, version 2."


def entry(word, code, *senses, **fields):
    """An entry of Wiktionary. A sense is a gloss, or all of its fields."""
    listed = [{"glosses": [sense]} if isinstance(sense, str) else sense for sense in senses]
    known = {"word": word, "lang_code": code, "lang": NAMES.get(code, code), "pos": "noun"}
    return known | {"senses": listed} | fields


def jsonl(*entries):
    return "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in entries)


def tei(body, title="A FreeDict dictionary", terms=GPL, doctype=""):
    return f"""<?xml version="1.0" encoding="UTF-8"?>{doctype}
    <TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><fileDesc>
    <titleStmt><title>{title}</title><respStmt><name>Ada Example</name></respStmt></titleStmt>
    <publicationStmt><availability><p>{terms}</p></availability></publicationStmt>
    </fileDesc></teiHeader><text><body>{body}</body></text></TEI>"""


def tei_entry(headword, *senses):
    inner = "".join(f"<sense>{sense}</sense>" for sense in senses)
    return f"<entry><form><orth>{headword}</orth></form>{inner}</entry>"


def cit(text):
    return f'<cit type="trans"><quote>{text}</quote></cit>'


def lmf(language, *synsets, doctype=""):
    """A wordnet. A synset is its `ili`, its definition and its words."""
    entries = "".join(
        f'<LexicalEntry id="e{n}{word}"><Lemma writtenForm="{word}"/><Sense synset="s{n}"/>'
        "</LexicalEntry>"
        for n, (_, _, *words) in enumerate(synsets)
        for word in words
    )
    defined = "".join(
        f'<Synset id="s{n}" ili="{ili}"><Definition>{definition}</Definition></Synset>'
        for n, (ili, definition, *_) in enumerate(synsets)
    )
    return (
        f'{doctype}<LexicalResource><Lexicon id="{language}" label="Net" language="{language}" '
        f'license="https://creativecommons.org/licenses/by/4.0/">{entries}{defined}</Lexicon>'
        "</LexicalResource>"
    )


def written(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def query(db, sql):
    with pm.Lexicon(db) as lexicon:
        return lexicon.sql(sql).rows()


def meanings(db):
    """Each added meaning, as its words and then its definitions, in alphabetical order."""
    rows = query(
        db,
        """SELECT string_agg(text, ' | ' ORDER BY kind, text) FROM (
            SELECT meaning, 0 AS kind, replace(language, '-000', '') || ':' || text AS text
            FROM denotations
            UNION ALL SELECT meaning, 1, language[:3] || '=' || definition FROM definitions
        ) WHERE meaning < 0 GROUP BY meaning""",
    )
    return sorted(text for (text,) in rows)


def scores(db, text, target, source="eng", **options):
    with pm.Lexicon(db) as lexicon:
        found = lexicon.translate(text, source, target, pivot="never", **options)
    return dict(found.drop_nulls("translation")["translation", "score"].rows())
