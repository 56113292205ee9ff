"""Small dumps written from a list of meanings, and textbook translation over the same list."""

import csv
import io
import math
import zipfile
from collections import defaultdict
from itertools import permutations

from rapidfuzz.distance import Jaro

# label: (quality, group, licence, registered)
SOURCES = {
    "one": (7, 1, "cc", "2010-01-01"),
    "one-again": (4, 1, "cc", "2012-01-01"),
    "two": (5, 2, "gp", "2015-01-01"),
    "three": (3, 3, "cc", "2011-01-01"),
}
ODD_WORDS = [
    "nan",
    "NaN",
    "None",
    'k"is',
    "O'Brien",
    "100%",
    "NULL",
    "a,b",
    "back\\slash",
    '"quoted"',
]

# Each meaning is its source and its expressions, as "uid-or-code:text".
MEANINGS = [
    ("one", ["eng:ivory tower", "fra:tour d'ivoire", "deu:Elfenbeinturm"]),
    ("one-again", ["eng:ivory tower", "fra:tour d'ivoire"]),
    ("two", ["eng:ivory tower", "fra:tour d'ivoire", "fra:tour"]),
    ("three", ["fra:tour d'ivoire", "epo:ebura turo"]),
    ("three", ["fra:tour", "epo:turo"]),
    ("one", ["eng:ivory", "fra:ivoire", "deu:Elfenbein", "epo:eburo"]),
    ("one", ["eng:tower", "fra:tour", "deu:Turm", "epo:turo"]),
    ("two", ["eng:Ivory Tower", "fra:Le Film"]),
    ("one", ["eng:café", "fra:café"]),
    ("one", ["eng:computer", "cmn:电脑", "cmn-001:電腦"]),
    *[("one", [f"eng:{word}", f"nan:{word}"]) for word in ODD_WORDS],
]
NAMES = {"eng-000": "English", "fra-000": "français", "deu-000": "Deutsch"}


def split(expression):
    language, text = expression.split(":", 1)
    return (language if "-" in language else f"{language}-000"), text


def tables(meanings=MEANINGS, sources=SOURCES, names=NAMES):
    """The five tables, each a header and rows."""
    ties = [(number, split(e)) for number, (_, words) in enumerate(meanings, 1) for e in words]
    uids = sorted({uid for _, (uid, _) in ties} | set(names))
    langvar = {uid: number for number, uid in enumerate(uids, 1)}
    texts = sorted({expression for _, expression in ties} | set(names.items()))
    expr = {expression: 3 * number for number, expression in enumerate(texts, 1)}
    source = {label: number for number, label in enumerate(sources)}
    return {
        "langvar": [
            ["id", "lang_code", "var_code", "mutable", "name_expr"],
            *([n, u[:3], int(u[4:]), "t", expr.get((u, names.get(u)))] for u, n in langvar.items()),
        ],
        "source": [
            ["id", "reg_date", "label", "quality", "grp", "license", "note"],
            *(
                [source[s], day, s, q, g, lic, 'A "note",\nin two lines']
                for s, (q, g, lic, day) in sources.items()
            ),
        ],
        "expr": [
            ["id", "langvar", "txt", "txt_degr"],
            *([n, langvar[uid], text, None] for (uid, text), n in reversed(expr.items())),
        ],
        "meaning": [["id", "source"], *([n, source[s]] for n, (s, _) in enumerate(meanings, 1))],
        "denotation": [
            ["id", "meaning", "expr"],
            *([n, meaning, expr[e]] for n, (meaning, e) in enumerate(reversed(ties), 1)),
        ],
    }


def as_csv(rows):
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()


def write_dump(
    path, content=None, folder="panlex-test-csv/", compression=zipfile.ZIP_DEFLATED, extra=None
):
    """A zip if the name says so, else a folder."""
    files = {f"{folder}{name}.csv": as_csv(rows) for name, rows in (content or tables()).items()}
    files |= {f"{folder}LICENSE.txt": "Test licence"} | (extra or {})
    if path.suffix == ".zip":
        with zipfile.ZipFile(path, "w", compression) as archive:
            for name, text in files.items():
                archive.writestr(name, text)
    else:
        for name, text in files.items():
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            (path / name).write_bytes(text.encode())
    return path


def _links(meanings, sources):
    """expression -> neighbour -> group -> best quality"""
    links = defaultdict(lambda: defaultdict(dict))
    for label, words in meanings:
        quality, group = sources[label][0] or 0, sources[label][1] or label
        for a in map(split, words):
            for b in map(split, words):
                if a != b:
                    links[a][b][group] = max(links[a][b].get(group, 0), quality)
    return links


def direct(meanings, sources, origin):
    return {b: sum(groups.values()) for b, groups in _links(meanings, sources)[origin].items()}


def by_sense(meanings, sources, origin):
    """The share of each translation in its language, as docs/sql.md defines `pivot_score`."""
    legs = defaultdict(lambda: defaultdict(list))
    for number, (label, words) in enumerate(meanings):
        quality, group = sources[label][0] or 0, sources[label][1] or label
        for a, b in permutations(map(split, words), 2):
            legs[a][b, group].append(((quality + 1) ** 0.25 / len(words) ** 0.5, number))
    paths = defaultdict(float)
    for (pivot, _), first in list(legs[origin].items()):
        onward = [
            (end, max(second)[0])
            for (end, _), second in legs[pivot].items()
            if end != origin and len({number for _, number in first + second}) > 1
        ]
        for end, closeness in onward:
            spread = sum(c for other, c in onward if other[0] == end[0])
            paths[end, pivot] += max(first)[0] * closeness / spread**0.5
    support = defaultdict(float)
    for (end, _), value in paths.items():
        support[end] += value**0.75 * math.exp(1.25 * Jaro.similarity(origin[1], end[1]) ** 4)
    return {
        end: value / sum(v for other, v in support.items() if other[0] == end[0])
        for end, value in support.items()
    }


def through_pivots(meanings, sources, origin):
    links, totals = _links(meanings, sources), defaultdict(float)
    for pivot, first in list(links[origin].items()):
        for end, second in links[pivot].items():
            for g1, q1 in first.items():
                for g2, q2 in second.items():
                    if g1 != g2 and end != origin:
                        totals[end] += math.sqrt(q1 * q2)
    return {end: round(total) for end, total in totals.items()}
