"""The list of the layouts that ingest reads."""

from pathlib import Path

from panlex_mwe.ingest.formats import csv_dump, csv_dump_2016, lite, mirror
from panlex_mwe.ingest.formats.interface import Layout

# The first layout that recognises a path reads it. All but PanLex Lite reject a file that they
# do not know, so a layout that is some other kind of file goes before them.
LAYOUTS = [
    lite.LAYOUT,
    mirror.LAYOUT,
    csv_dump_2016.LAYOUT,
    csv_dump.LAYOUT,
]


def find_layout(path: Path) -> Layout:
    """Return the layout of the dump at `path`.

    A path that no layout recognises is taken for a CSV dump, so that the error from opening it
    names a file that is missing.
    """
    return next((layout for layout in LAYOUTS if layout.recognises(path)), csv_dump.LAYOUT)
