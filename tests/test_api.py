"""What every public function promises."""

import inspect
import subprocess
import sys

import pytest

import panlex_mwe as pm

FUNCTIONS = [
    *(getattr(pm, name) for name in pm.__all__ if inspect.isfunction(getattr(pm, name))),
    pm.Lexicon.translate,
    pm.Lexicon.senses,
    pm.Lexicon.export,
]


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.__name__)
def test_every_option_is_a_documented_keyword_and_a_wrong_one_is_refused(function):
    parameters = inspect.signature(function).parameters
    assert not [p for p in parameters.values() if p.kind is p.VAR_KEYWORD]
    assert not [
        name for name in parameters if name != "self" and f" {name}: " not in function.__doc__
    ]
    with pytest.raises(pm.UsageError, match="no option 'colour'"):
        function(colour="red")


def test_the_subpackage_ingest_does_not_hide_the_function():
    script = "import panlex_mwe.ingest.build, panlex_mwe as pm; print(pm.ingest.__name__)"
    ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert ran.stdout == "ingest\n"
