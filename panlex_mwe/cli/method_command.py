"""Commands that take the options of the scoring methods, which the methods themselves declare."""

import inspect
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand


class MethodCommand(TyperCommand):
    """A command whose function takes `**options`, and gets a flag for each method's option.

    The flags are added only when the command is used, because importing the methods takes
    longer than a whole look-up.
    """

    _has_method_options = False

    def get_params(self, ctx: Any) -> list[Any]:
        """Return the parameters, with the methods' options right after `--method`."""
        if not self._has_method_options:
            self._has_method_options = True
            place = [parameter.name for parameter in self.params].index("method") + 1
            self.params[place:place] = _method_parameters()
            _name_the_methods(self.params[place - 1])
        return super().get_params(ctx)


def files_in(options: Mapping[str, Any]) -> list[Path]:
    """Return the files that the methods' options name, which no output may replace."""
    values = [one for v in options.values() for one in (v if isinstance(v, list | tuple) else [v])]
    return [value for value in values if isinstance(value, Path)]


def _name_the_methods(parameter: Any) -> None:
    from panlex_mwe.scoring.methods.registry import METHODS

    parameter.help = f"One of {', '.join(METHODS)}. {parameter.help}"


def _method_parameters() -> list[Any]:
    """Let Typer build the flags, from a function whose signature has one for each option."""
    from panlex_mwe.scoring.methods.registry import all_options

    parameters = []
    for option in all_options():
        flag = typer.Option(
            f"--{option.name.replace('_', '-')}",
            metavar=option.metavar,
            help=f"For {', '.join(option.methods)}. {option.help}",
        )
        annotation = Annotated[option.typed_as | None, flag]  # type: ignore[name-defined]
        kind = inspect.Parameter.KEYWORD_ONLY
        parameters.append(inspect.Parameter(option.name, kind, default=None, annotation=annotation))

    def holder() -> None: ...

    holder.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    holder.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    app = typer.Typer(add_completion=False)
    app.command()(holder)
    return typer.main.get_command(app).params
