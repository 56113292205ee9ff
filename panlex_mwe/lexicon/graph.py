"""The lexicon as scoring sees it: numbered expressions and the links between them."""

from collections.abc import Sequence
from functools import cached_property

import polars as pl

from panlex_mwe import limits
from panlex_mwe.database.connection import Connection
from panlex_mwe.database.languages import Variety
from panlex_mwe.errors import failing_as
from panlex_mwe.lexicon.entries import Entries


class Graph:
    """The queries behind scoring. Each takes and returns a whole data set."""

    def __init__(self, db: Connection, entries: Entries) -> None:
        self._db = db
        self.entries = entries
        self.varieties = entries.varieties
        self.fingerprint = entries.fingerprint

    @cached_property
    def hub(self) -> Variety:
        """The language in which meanings are compared: English, or else the largest."""
        english = self.varieties.present(["eng"])
        return english[0] if english else max(self.varieties.all, key=lambda v: v.expressions)

    @cached_property
    def _crowded(self) -> list[int]:
        return [meaning for (meaning,) in self._db.duckdb.sql("FROM crowded").fetchall()]

    def frame(self, *steps: str, **params: object) -> pl.DataFrame:
        """Run `steps` as one query. Beside `params`, they may use `$crowded` and `$longest`."""
        params |= {"crowded": self._crowded, "longest": limits.TRANSLATION_CHARACTERS}
        with failing_as(f"steps/{steps[-1]}"):
            return self._db.frame(self._db.query(*(f"steps/{step}" for step in steps), **params))

    def fold(self, texts: pl.Series) -> pl.Series:
        """Return the normal spelling of each text, as the macro `fold` gives it."""
        return self._for_each("normal_form", texts)

    def comparable(self, texts: pl.Series) -> pl.Series:
        """Return each text in lower case and without accents or marks, but with its punctuation."""
        return self._for_each("comparable", texts)

    def _for_each(self, step: str, texts: pl.Series) -> pl.Series:
        """Run a step that yields `txt form` for the table `texts`, and return each text's form."""
        asked = texts.cast(pl.String).to_frame("txt")
        with self._db.tables(texts=asked.unique().to_arrow()):
            forms = self.frame(step)
        return asked.join(forms, "txt", "left", maintain_order="left")["form"]

    def spellings(self, forms: pl.Series, variety: Variety) -> pl.DataFrame:
        """Return `form node langvar txt meanings spaced_alike`: the entries with these folds."""
        langvars = [tried.id for tried in self.varieties.with_fallback(variety)]
        return self.frame(
            "spellings", texts=forms.unique().drop_nulls().to_list(), langvars=langvars
        )

    def texts(self, nodes: pl.Series) -> pl.DataFrame:
        """Return `node txt meanings` for each of `nodes`."""
        return self.frame("texts", nodes=nodes.unique().to_list())

    def direct(self, nodes: pl.Series, targets: Sequence[Variety]) -> pl.DataFrame:
        """Return `origin node langvar score meanings txt`: the direct translations of `nodes`."""
        return self.frame(
            "evidence_direct", origins=nodes.unique().to_list(), targets=[v.id for v in targets]
        )

    def to_hub(self, nodes: pl.Series) -> pl.DataFrame:
        """Return `direct` into the hub, with scores of at least 1, and each one's `share`."""
        score = pl.col("score")
        rows = self.direct(nodes, [self.hub]).with_columns(score.clip(1))
        return rows.with_columns(share=score / score.sum().over("origin"))

    def direct_or_pivot(
        self,
        nodes: pl.Series,
        targets: Sequence[Variety],
        via: Sequence[Variety],
        *,
        name_pivots: bool,
    ) -> pl.DataFrame:
        """Return `origin langvar txt distance via`: direct translations, or else pivot ones."""
        return self.frame(
            *["evidence_direct", "evidence_pivot"] + ["evidence_plain"] * (not name_pivots),
            origins=nodes.unique().to_list(),
            targets=[variety.id for variety in targets],
            via=[variety.id for variety in via],
        )

    def phrases(self, variety: Variety) -> pl.DataFrame:
        """Return `form txt`: every expression written as more than one word."""
        return self.frame("phrases", langvar=variety.id)

    def usual_phrases(self, variety: Variety, most: int, among: int) -> pl.DataFrame:
        """Return `mwe`: a fixed sample of the `among` best-attested phrases of two words."""
        return self.frame("usual_phrases", langvar=variety.id, most=most, among=among)
