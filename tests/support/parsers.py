"""Every parser as a target for damaged input. Each must give a result or an error of ours."""

import json
import re
import tempfile
from contextlib import suppress
from functools import cache
from pathlib import Path

from tabletrace import engine
from tabletrace.engine.core.notation import require_legal
from tabletrace.engine.core.reading.moves import read_action
from tabletrace.engine.inputs.data import parse_data
from tabletrace.engine.inputs.text import decode_text
from tabletrace.engine.record.history import read_history
from tabletrace.engine.transcript.importer import read_transcript

GAMES = engine.list_games()
FOLDER = tempfile.TemporaryDirectory()
ACTS = """
arbiter: note on event 1 "a \\"note\\" # here"
arbiter: correct players.p1.hand=["a"]; ruling a=b "why"
arbiter: adjudicate points Anna=-5; forfeit p2; end "why"
Ben: pass ! waive play.follow "it stood"  # a comment
draw deck to Anna: ? x3, seer-1 ! inferred
"""
ODDITIES = [
    *"\"'\\#:!?.,=[]{}()+-*\n\t \u0301\u201c\u0663\xb2",
    *("", "null", "true", "-1", "0", "1e999", "nan", "9" * 30, "[]", "{}", '""', "1979-05-27"),
    *("\\ud800", "p9", "draw", "arbiter"),
]


@cache
def record(game):
    made = engine.new_game(Path(FOLDER.name, f"{game}.db"), game, names=["Anna", "Red"], seed=1)
    engine.step_bot(made, "random", 2)
    return made.revealed()


def data(game, text):
    json.dumps(parse_data(text, "data"), default=str, ensure_ascii=False).encode()


def components(game, text):
    engine.new_match(game, components=parse_data(text, "box"), seed=1).scores()


def position(game, text):
    engine.new_match(game, position=parse_data(text, "position"), seed=1).scores()


def transcript(game, text):
    read_transcript(text).draft.written("main")


def move(game, text):
    match = read_history(record(game)).at().match
    require_legal(match, read_action(match, text))


def expression(game, text):
    engine.bisect_when(record(game), text)


def path(game, text):
    engine.blame(record(game), text)


def point(game, text):
    engine.show(record(game), text)


def exports(game):
    whole = engine.export_transcript(record(game))
    short = f"A title\ngame: {game}\nnames: Anna, Ben\nseed: 1"
    seen = engine.export_transcript(record(game).seen_by(None))
    return [whole, seen, *(f"{short}\n{line}" for line in ACTS.splitlines())]


SAMPLES = {
    data: lambda game: ['Title\n[a.b]\nc = [1, {d = "\\u00e9"}]', '{"a": [1.5, null, "\\ud83d"]}'],
    components: lambda game: [engine.component_file(game)],
    position: lambda game: [json.dumps(engine.show(record(game)).state)],
    transcript: exports,
    move: lambda game: [
        "Anna: 1",
        "draw deck to Red: x",
        *(each.move for each in engine.moves(record(game)).moves[:5]),
    ],
    expression: lambda game: [
        "max(scores) - 2 * turn // 3 >= len(players['p1']) and not over",
        "'Anna' in to_act or to_act[-1] == 'p2' or sum([1, 2.5]) % 2 is none",
    ],
    path: lambda game: ['state.players["anna"]', "to_act[0]", "scores.p1"],
    point: lambda game: ["before turn 2", "event 3", "season summer", "end"],
}
TARGETS = {target.__name__: target for target in SAMPLES}


def samples(target):
    """Sound inputs to start from. The first byte of an input picks the game."""
    return [
        bytes([number]) + text.encode()
        for number, game in enumerate(GAMES)
        for text in SAMPLES[target](game)
    ]


def feed(target, typed):
    with suppress(engine.TabletraceError):
        target(GAMES[sum(typed[:1]) % len(GAMES)], decode_text(typed[1:], "input"))


def damaged(sample, rng):
    """`sample` with a few changes. Most put like for like, and so get past the syntax."""
    pieces = re.findall(r"-?\d+|\w[\w-]*|\W", sample[1:].decode(errors="ignore")) or [""]
    numbers = [place for place, piece in enumerate(pieces) if piece.isdigit()] or [0]
    words = [place for place, piece in enumerate(pieces) if piece[:1].isalpha()] or [0]
    for _ in range(rng.randint(1, 3)):
        places, choices = rng.choice(
            [
                (numbers, ["-1", "0", "1", "7", "20", "99", "1000000"]),
                (words, [pieces[place] for place in words]),
                (range(len(pieces)), ODDITIES),
            ]
        )
        pieces[rng.choice(places)] = rng.choice(choices)
    return sample[:1] + "".join(pieces).encode()
