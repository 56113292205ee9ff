"""An explanation on the terminal. Foreign text ends each line, so no script upsets the columns."""

from rich.console import Console
from rich.table import Table
from rich.text import Text

from panlex_mwe.scoring.explain import Explanation
from panlex_mwe.tables.text import printable

_COLOURS = ("bold cyan", "bold magenta", "bold green", "bold yellow")
_SUPERSCRIPT = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_PARAPHRASES = 12
_DEFINITIONS = 3
_COLUMNS = 6
_WHY = {
    "empty": "there is no text",
    "single_word": "it is one word, and no compound of the lexicon's words",
    "not_in_lexicon": "the lexicon does not have it",
    "not_in_corpus": "the corpus does not have it",
    "unknown_parts": "the lexicon has none of its components",
    "no_evidence": "no language translates both it and a component",
}


def _colour(position: int) -> str:
    return _COLOURS[(position - 1) % len(_COLOURS)]


def show_explanation(screen: Console, explanation: Explanation) -> None:
    """Print `explanation` on `screen`."""
    summary = explanation.summary.row(0, named=True)
    title = Text(printable(summary["mwe"] or ""), "bold")
    if summary["score"] is None:
        screen.print(
            Text.assemble(title, f" has no score: {_WHY[summary['status']]} ({summary['status']}).")
        )
        return
    sure = "" if summary["confidence"] is None else f"  (confidence {summary['confidence']:.2f})"
    screen.print(Text.assemble(title, f"  {summary['score']:.2f}, {summary['verdict']}{sure}"))
    entry = printable(explanation.entry or "")
    if summary["status"] == "equivalent":
        screen.print(f"The lexicon does not have it; the evidence is that of {entry}.")
    elif summary["status"] == "estimate":
        screen.print("The lexicon has no evidence on it; this is an estimate from its components.")
    elif explanation.entry not in (None, summary["mwe"]):
        screen.print(f"It was found as {entry}.")
    for position, part, score in explanation.parts.iter_rows():
        share = (
            "   ? " + " " * 10
            if score is None
            else f"{score:.2f} " + ("█" * round(score * 10)).ljust(10, "·")
        )
        screen.print(
            Text.assemble(f"  {position}  {share}  ", (printable(part), _colour(position)))
        )
    if len(explanation.features):
        screen.print("\nFeatures, and how far each moved the score", style="bold")
        screen.print(_features(explanation))
    if len(explanation.paraphrases):
        rows = explanation.paraphrases.head(_PARAPHRASES).iter_rows()
        screen.print("\nRound-trip paraphrases", style="bold")
        screen.print(", ".join(f"{printable(text)} {weight:.0%}" for text, weight, _ in rows))
    if len(explanation.definitions):
        screen.print("\nDefinitions", style="bold")
        for text, weight, own in explanation.definitions.head(_DEFINITIONS).iter_rows():
            screen.print(f"{weight:4.0%} {printable(text)}{'' if own else ' (of a translation)'}")
    if len(explanation.matches):
        screen.print(
            "\nTranslations, and how well each component's translation fits in them", style="bold"
        )
        screen.print(
            _translations(explanation, bracketed=screen.no_color or not screen.color_system)
        )


def _features(explanation: Explanation) -> Table:
    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column("feature")
    table.add_column("value", justify="right")
    table.add_column("effect", justify="right")
    table.add_column("")
    for name, value, effect in explanation.features.iter_rows():
        moved = name != "baseline" and effect is not None
        table.add_row(
            Text(printable(name)),
            "" if value is None else f"{value:.2f}",
            "" if effect is None else f"{effect:{'+' * moved}.3f}",
            f"towards {'literal' if effect > 0 else 'idiomatic'}"
            if moved and round(effect, 3)
            else "",
        )
    return table


def _translations(explanation: Explanation, bracketed: bool) -> Table:
    positions = explanation.parts["position"].head(_COLUMNS).to_list()
    table = Table(box=None, pad_edge=False, header_style="dim")
    table.add_column("language", max_width=18, no_wrap=True)
    for position in positions:
        table.add_column(
            str(position), justify="right", min_width=4, header_style=_colour(position)
        )
    table.add_column("route", no_wrap=True)
    table.add_column("translation", overflow="fold")
    for row in explanation.translations():
        fits = [row.similarities.get(position) for position in positions]
        text = Text()
        for stretch, position in row.stretches:
            shown = printable(stretch)
            if position and bracketed:
                shown = f"[{shown}]{str(position).translate(_SUPERSCRIPT)}"
            text.append(shown, _colour(position) if position else None)
        if row.via:
            text.append(f"\nvia {printable(row.via.partition('; ')[0])}", "dim")
        figures = ["" if fit is None else f"{fit:.2f}" for fit in fits]
        table.add_row(Text(printable(row.name)), *figures, "pivot" if row.via else "direct", text)
    return table
