"""A gold folder in the published files' layouts, filled with the demo's model-labelled ratings."""

import polars as pl

from panlex_mwe.files import DATA

RATINGS = pl.read_csv(DATA / "demo-ratings.tsv", separator="\t", skip_rows=1)


def judge(rows, shift=0):
    return "".join(
        f"{n}  : {mwe.replace(' ', '+')} : 12  : {min(round(2 * score) + shift, 10)}\n\n"
        for n, (mwe, score) in enumerate(rows)
    )


def write_gold(folder):
    first, second = RATINGS[::2].rows(), RATINGS[1::2].rows()
    files = {
        "reddy/MeanAndDeviations.clean.txt": "#word\tWord1_mean and so on\n"
        + "".join(f"{m.replace(' ', '-n ')}-n\t{a} 1 {b} 1 {s} 1 9\n" for m, s, a, b in first),
        "cordeiro/compounds90.txt": "compound_surface\tcompositionality\tavgHead\tavgModifier\n"
        + "".join(f"{m.replace(' ', '_')}\t{s}\t{b}\t{a}\n" for m, s, a, b in second),
        "bannard/bannard.tsv": "mwe\tyes_1\tno_1\tunsure_1\tyes_2\tno_2\tunsure_2\n"
        + "".join(
            f"{m}\t{round(a)}\t{5 - round(a)}\t1\t{round(b)}\t{5 - round(b)}\t0\n"
            for m, _, a, b in second
        ),
    }
    files |= {f"mccarthy/Judge{n + 1}": judge([r[:2] for r in first], n) for n in range(3)}
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return folder
