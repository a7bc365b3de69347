"""Whether a correction's paths and values are as `tt correct` writes them."""

from tabletrace.engine.core.entries import Correction
from tabletrace.engine.core.setups import Setup, check_rulings, open_table
from tabletrace.engine.core.typed.counts import Count, CountReader
from tabletrace.engine.inputs.paths import parse_path, path_text
from tabletrace.engine.inputs.shapes import tidy
from tabletrace.engine.kit.errors import InputError
from tabletrace.engine.kit.game import AnyGame
from tabletrace.engine.projections.paths import state_path


def is_well_written(game: AnyGame, setup: Setup, entry: Correction) -> bool:
    return (
        all(_is_tidy(game, setup, text, value) for text, value in entry.values.items())
        and (not entry.unseen or _has_sound_counts(game, setup, entry))
        and list(entry.assumed) == [text for text in entry.values if text in entry.assumed]
        and entry.rulings == check_rulings(game, entry.rulings)
    )


def _is_tidy(game: AnyGame, setup: Setup, text: str, value: object) -> bool:
    try:
        target = state_path(game, setup, parse_path(text))
        return (path_text(target.path), tidy(value, target.shape, text)) == (text, value)
    except InputError:
        return False


def _has_sound_counts(game: AnyGame, setup: Setup, entry: Correction) -> bool:
    reader = CountReader(game, open_table(game, setup))
    counts = {text: Count(count, entry.values.get(text)) for text, count in entry.unseen.items()}
    try:
        return all(reader.read(parse_path(text), n.typed()) == n for text, n in counts.items())
    except InputError:
        return False
