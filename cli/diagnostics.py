"""`-v` and `--log-json`: the engine's diagnostics, with the command's own lines among them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

from tabletrace import engine

F = TypeVar("F", bound=Callable[..., Any])

_LOGGER, _JSON = "tabletrace.logger", "tabletrace.log_json"


def diagnostics_options(function: F) -> F:
    flag: dict[str, Any] = {"is_flag": True, "expose_value": False, "callback": _start}
    click.option("-v", "--verbose", help="Print diagnostics to stderr.", **flag)(function)
    return click.option("--log-json", help="Print them as lines of JSON.", **flag)(function)


def logger() -> Any:
    """The structlog logger, if diagnostics were asked for."""
    return click.get_current_context().meta.get(_LOGGER)


def plain_logger() -> Any:
    """A logger like that of `-v`, to which the engine adds nothing."""
    with engine.diagnostics() as made:
        return made


def diagnose(event: str, **facts: object) -> None:
    if wanted := logger():
        wanted.debug(event, **facts)


def diagnose_fault(error: Exception) -> None:
    """Where the code failed. The exception's own words are left out, since they may name a card."""
    from traceback import extract_tb

    stack = [
        f"{'/'.join(Path(frame.filename).parts[-2:])}:{frame.lineno} {frame.name}"
        for frame in extract_tb(error.__traceback__)
    ]
    diagnose("fault", error=type(error).__name__, frames=stack)


def _start(ctx: click.Context, param: click.Parameter, wanted: bool) -> None:
    if wanted:
        as_json = ctx.meta[_JSON] = ctx.meta.get(_JSON) or param.name == "log_json"
        ctx.meta[_LOGGER] = ctx.find_root().with_resource(engine.diagnostics(json=as_json))
