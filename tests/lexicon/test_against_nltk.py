"""Direct translations and their scores against NLTK's PanLex Lite reader."""

import random

from benchmarks.peers import import_into_sqlite, nltk_reader
from panlex_mwe.ingest.demo import DEMO_DUMP


def test_random_words_translate_as_nltk_does(demo, tmp_path):
    import_into_sqlite(DEMO_DUMP, tmp_path)
    reader = nltk_reader(tmp_path)
    english = demo.sql("SELECT text FROM expressions WHERE language = 'eng-000' ORDER BY text")
    words, targets = random.Random(0).sample(english["text"].to_list(), 300), ["fra-000", "jpn-000"]
    theirs = {
        (word, target, *row)
        for word in words
        for target in targets
        for row in reader.translations("eng-000", word, target)
    }
    ours = demo.translate(words, target=targets, pivot="never", exact=True)
    assert len(theirs) > 100
    assert set(ours["text", "language", "translation", "score"].rows()) == theirs
