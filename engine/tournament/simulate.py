"""Bots playing many games. Game n depends only on the seed and n."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from msgspec import Struct, json, structs

from tabletrace.engine.bots.bot import Bot, seated
from tabletrace.engine.bots.loading import BotLike, is_built_in, load_bot
from tabletrace.engine.commands.draft import Draft
from tabletrace.engine.commands.files import save_draft
from tabletrace.engine.core.loop import next_actions
from tabletrace.engine.core.match import Match
from tabletrace.engine.core.referee import Referee
from tabletrace.engine.core.registry import load_game
from tabletrace.engine.core.setups import Setup
from tabletrace.engine.core.typed.balancing import RULE_FAULTS
from tabletrace.engine.core.typed.new_setup import Data, bots_by_seat, make_setup
from tabletrace.engine.inputs.text import PathLike
from tabletrace.engine.kit.errors import BotError, InputError
from tabletrace.engine.kit.table import Seat
from tabletrace.engine.kit.text import listed
from tabletrace.engine.tournament.win_rates import Failure, Standings, Tally
from tabletrace.events.errors import FileError
from tabletrace.events.files import check_free

_BATCH = 5


class _Plan(Struct, frozen=True):
    """What a worker needs. `setup` is JSON, and its seed is the tournament's.

    The worker loads the bots itself, looking for their files from `folder`.
    """

    setup: bytes
    bots: tuple[BotLike, ...]
    folder: Path
    games: int
    check: bool
    keep: Path | None
    force: bool

    def file(self, game: str, number: int) -> Path:
        assert self.keep is not None
        return self.keep / f"{game}-{number:0{len(str(self.games))}}.db"


def simulate(
    game: str,
    games: int,
    bots: Sequence[BotLike] = ("random",),
    *,
    players: int | None = None,
    seed: str | int = 0,
    options: Mapping[str, str] | None = None,
    rulings: Mapping[str, str] | None = None,
    components: Data | None = None,
    tags: Mapping[str, str | int] | None = None,
    check: bool = False,
    keep: PathLike | None = None,
    force: bool = False,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[int], None] | None = None,
) -> Standings:
    """Play `games` games, with the bots moving round one seat each game.

    `check` tests the invariants after every event. `keep` is a folder for the game files, which
    get the `tags` and say which bot sat where. `progress` is told how many more games are done.
    """
    from tabletrace.engine.core.pools.cluster import WorkerLost
    from tabletrace.engine.core.pools.workers import can_be_sent, spread

    found, loaded = load_game(game), [load_bot(bot) for bot in bots]
    if not can_be_sent(bots):
        if workers not in (None, 1) or scheduler is not None:
            raise InputError("Only a bot defined at the top of a module can go to other workers.")
        workers = 1
    players = max(len(bots), found.players[0]) if players is None else players
    if games < 1:
        raise InputError("A tournament needs a game or more.")
    if not 0 < len(bots) <= max(players, 1):
        raise InputError(f"There are {len(bots)} bots for {players} seats. Give 1 to {players}.")
    setup = make_setup(
        found,
        players,
        seed=seed,
        options=options,
        rulings=rulings,
        components=components,
        tags=tags,
    )
    folder = None if keep is None else Path(keep).absolute()
    plan = _Plan(json.encode(setup), tuple(bots), Path.cwd(), games, check, folder, force)
    if folder:
        _prepare(folder, plan, found.name)
    batches = (range(n, min(n + _BATCH, games + 1)) for n in range(1, games + 1, _BATCH))
    tally = Tally()
    try:
        for done in spread(partial(_play_batch, plan), batches, workers, scheduler):
            tally.add(done)
            if progress:
                progress(done.totals["games"] + done.totals["failed"])
    except WorkerLost as error:
        # The process that knew whose move it was is gone.
        if not (own := dict.fromkeys(bot.name for bot in loaded if not is_built_in(bot))):
            raise
        suspect = f"The bot {listed(own, 'or')} may have ended it, by os._exit or a crash."
        raise InputError(f"{error} {suspect}") from error
    return tally.standings(found.name)


def _prepare(folder: Path, plan: _Plan, game: str) -> None:
    for number in range(1, plan.games + 1):
        check_free(plan.file(game, number), force=plan.force)
    try:
        folder.mkdir(exist_ok=True)
    except OSError as error:
        raise FileError(f"Cannot make the folder {folder}: {error.strerror}.") from error


def _play_batch(plan: _Plan, numbers: range) -> Tally:
    tally, common = Tally(), json.decode(plan.setup, type=Setup)
    players = [load_bot(bot, plan.folder) for bot in plan.bots]
    for number in numbers:
        seats = common.seats
        lineup = [players[index % len(players)] for index in range(len(seats))]
        bots = {seat: lineup[(index - number + 1) % len(seats)] for index, seat in enumerate(seats)}
        named = bots_by_seat({seat: bot.name for seat, bot in bots.items()}, seats, {})
        setup = structs.replace(common, seed=f"{common.seed}.{number}", bots=named)
        try:
            _count(tally, _play(plan, setup, bots, number), bots)
        except BotError as error:
            tally.fail(Failure(str(setup.seed), str(error)))
        except (InputError, *RULE_FAULTS) as error:
            tally.fail(Failure(str(setup.seed), f"{type(error).__name__}: {error}"))
    return tally


def _play(plan: _Plan, setup: Setup, bots: Mapping[Seat, Bot], number: int) -> Referee:
    """Events are sealed only if the file is to be kept; the play is the same either way."""
    game, seed = load_game(setup.game), str(setup.seed)
    draft = Draft.begin(game, setup) if plan.keep else None
    referee = draft.referee if draft else Referee(Match(game, setup))
    match, events = referee.match, 0
    for action in next_actions(match, seed, seated(bots, seed)):
        (draft or match).perform(action)
        events += 1
        if plan.check and (problems := list(game.invariants(match.table))):
            raise ValueError(f"after event {events}, {problems[0]}")
    if draft:
        save_draft(draft, plan.file(game.name, number), force=plan.force)
    referee.event = events
    return referee


def _count(tally: Tally, referee: Referee, bots: Mapping[Seat, Bot]) -> None:
    game, table, winners = referee.game, referee.match.table, referee.winners()
    sides = sum(not set(team).isdisjoint(winners) for team in game.teams(table))
    tally.totals.update(games=1, turns=referee.match.turn, events=referee.event, shared=sides != 1)
    headings = {
        "seat": {seat: seat for seat in bots},
        "bot": {seat: bot.name for seat, bot in bots.items()},
        "clan": game.roles(table),
    }
    for heading, names in headings.items():
        tally.played.update((heading, name) for name in names.values())
        tally.won.update((heading, names[seat]) for seat in winners if seat in names)
