"""Tabletrace's public API: what each command does, as a function. docs/api.md is the guide.

Only the names listed here, `kit` and `testing` are kept stable between releases.
"""

from tabletrace.engine.arbiter.acts import adjudicate, amend, correct, note
from tabletrace.engine.arbiter.auditing import AuditLine, audit
from tabletrace.engine.arbiter.blaming import Blame, BlameLine, blame
from tabletrace.engine.arbiter.comparing import bisect_against
from tabletrace.engine.arbiter.findings import Finding, Flip
from tabletrace.engine.arbiter.halving import Judgement, bisect
from tabletrace.engine.arbiter.questions import Answer, Diff, Side, diff, why
from tabletrace.engine.arbiter.readings import bisect_ruling
from tabletrace.engine.arbiter.searching import bisect_when
from tabletrace.engine.effects import Change, Effect
from tabletrace.engine.kit.errors import Declined, IllegalMove, InputError, NotReached
from tabletrace.engine.kit.game import ScoreLine
from tabletrace.engine.kit.rules import Option, Refusal, Rule, Ruling
from tabletrace.engine.page.building import render_page
from tabletrace.engine.record.drafts import Written
from tabletrace.engine.record.forking import Fork, fork
from tabletrace.engine.record.handle import Record
from tabletrace.engine.record.lines import Branch, branches
from tabletrace.engine.record.narration import LogEntry
from tabletrace.engine.record.playing import step, step_bot, step_bots
from tabletrace.engine.record.reapplying import Stop
from tabletrace.engine.record.receipts import ReceiptCheck
from tabletrace.engine.record.showing import (
    LegalMove,
    Pending,
    ScoreSheet,
    Terms,
    log,
    moves,
    replay,
    score,
    show,
    terms,
)
from tabletrace.engine.record.snapshots import Snapshot
from tabletrace.engine.record.starting import new_game, open_game
from tabletrace.engine.record.undoing import ReasonNeeded, undo
from tabletrace.engine.record.verifying import Verdict, Waiver, verify
from tabletrace.engine.shelf import (
    GameInfo,
    check_components,
    component_file,
    game_info,
    list_games,
    list_rules,
)
from tabletrace.engine.tournament.checking import verify_all
from tabletrace.engine.tournament.simulating import simulate
from tabletrace.engine.tournament.standings import Failure, Standings, WinRate
from tabletrace.engine.transcript.exporting import export_transcript
from tabletrace.engine.transcript.importing import Imported, UnknownDraws, import_transcript
from tabletrace.events.errors import BrokenLog, FileError, TabletraceError

__all__ = [
    "Answer",
    "AuditLine",
    "Blame",
    "BlameLine",
    "Branch",
    "BrokenLog",
    "Change",
    "Declined",
    "Diff",
    "Effect",
    "Failure",
    "FileError",
    "Finding",
    "Flip",
    "Fork",
    "GameInfo",
    "IllegalMove",
    "Imported",
    "InputError",
    "Judgement",
    "LegalMove",
    "LogEntry",
    "NotReached",
    "Option",
    "Pending",
    "ReasonNeeded",
    "ReceiptCheck",
    "Record",
    "Refusal",
    "Rule",
    "Ruling",
    "ScoreLine",
    "ScoreSheet",
    "Side",
    "Snapshot",
    "Standings",
    "Stop",
    "TabletraceError",
    "Terms",
    "UnknownDraws",
    "Verdict",
    "Waiver",
    "WinRate",
    "Written",
    "adjudicate",
    "amend",
    "audit",
    "bisect",
    "bisect_against",
    "bisect_ruling",
    "bisect_when",
    "blame",
    "branches",
    "check_components",
    "component_file",
    "correct",
    "diff",
    "export_transcript",
    "fork",
    "game_info",
    "import_transcript",
    "list_games",
    "list_rules",
    "log",
    "moves",
    "new_game",
    "note",
    "open_game",
    "render_page",
    "replay",
    "score",
    "show",
    "simulate",
    "step",
    "step_bot",
    "step_bots",
    "terms",
    "undo",
    "verify",
    "verify_all",
    "why",
]
