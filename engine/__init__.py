"""Tabletrace's public API: what each command does, as a function. docs/api.md is the guide.

Only the names listed here, `kit` and `testing` are kept stable between releases.
"""

from typing import TYPE_CHECKING

from tabletrace.engine.core.lazy import lazy_names

if TYPE_CHECKING:
    from tabletrace.engine.analysis.chances import TurnChances
    from tabletrace.engine.analysis.estimates import Interval
    from tabletrace.engine.analysis.hint import Hint, hint
    from tabletrace.engine.analysis.odds import Comparison, Odds, odds
    from tabletrace.engine.analysis.review import Review, review
    from tabletrace.engine.analysis.turning_points import TurningPoint
    from tabletrace.engine.arbiter.audit import AuditLine, audit
    from tabletrace.engine.arbiter.bisect.against import bisect_against
    from tabletrace.engine.arbiter.bisect.by_halves import Judgement, bisect
    from tabletrace.engine.arbiter.bisect.findings import Finding, Flip
    from tabletrace.engine.arbiter.bisect.ruling import bisect_ruling
    from tabletrace.engine.arbiter.bisect.when import bisect_when
    from tabletrace.engine.arbiter.blame import Blame, BlameLine, blame
    from tabletrace.engine.arbiter.diff import Diff, Side, diff
    from tabletrace.engine.arbiter.page import render_page
    from tabletrace.engine.arbiter.report.document import Report, report
    from tabletrace.engine.arbiter.verify.verdict import Verdict, Waiver, verify
    from tabletrace.engine.arbiter.why import Answer, why
    from tabletrace.engine.bots.loading import list_bots
    from tabletrace.engine.bots.turn import Turn
    from tabletrace.engine.club.indexing import Indexed, Skipped, index
    from tabletrace.engine.club.standings import PlayerStanding, Unrated, standings, unrated_games
    from tabletrace.engine.commands.acts import adjudicate, correct, note
    from tabletrace.engine.commands.amend import amend
    from tabletrace.engine.commands.bots import step_bot, step_bots
    from tabletrace.engine.commands.draft import Written
    from tabletrace.engine.commands.files import write_file
    from tabletrace.engine.commands.fork import Fork, fork
    from tabletrace.engine.commands.match import Match, match_at, new_match
    from tabletrace.engine.commands.new import new_game
    from tabletrace.engine.commands.reapply import Stop
    from tabletrace.engine.commands.step import step
    from tabletrace.engine.commands.tags import tag
    from tabletrace.engine.commands.undo import ReasonNeeded, undo
    from tabletrace.engine.core.installed import (
        GameInfo,
        check_components,
        component_file,
        game_info,
        list_games,
        list_rules,
    )
    from tabletrace.engine.inputs.values import parse_value
    from tabletrace.engine.kit.descriptions import Aspect, Piece
    from tabletrace.engine.kit.diagnosis import Diagnosis, Explanation
    from tabletrace.engine.kit.errors import BotError, Declined, IllegalMove, InputError, NotReached
    from tabletrace.engine.kit.game import ScoreLine
    from tabletrace.engine.kit.positions import Assumption
    from tabletrace.engine.kit.rules import Option, Refusal, Rule, Ruling
    from tabletrace.engine.learning.env import env
    from tabletrace.engine.live.access import Forbidden, Player, Recorder, Watcher
    from tabletrace.engine.live.game import LiveGame
    from tabletrace.engine.live.screen import Screen
    from tabletrace.engine.projections.branches import Branch, branch_names, branches
    from tabletrace.engine.projections.effects import Change, Effect
    from tabletrace.engine.projections.flags import Flag
    from tabletrace.engine.projections.glance import glance
    from tabletrace.engine.projections.handfuls import Draws, awaited_draws
    from tabletrace.engine.projections.log import log
    from tabletrace.engine.projections.moves import LegalMove, Pending, moves
    from tabletrace.engine.projections.narration import LogEntry
    from tabletrace.engine.projections.path_list import PathValue, paths
    from tabletrace.engine.projections.pieces import explain_piece, find_pieces
    from tabletrace.engine.projections.score import ScoreSheet, score
    from tabletrace.engine.projections.sheet import render_sheet
    from tabletrace.engine.projections.table import Snapshot, replay, show
    from tabletrace.engine.projections.terms import Terms, terms
    from tabletrace.engine.record.handle import Record
    from tabletrace.engine.record.history import open_game
    from tabletrace.engine.record.receipts import Alteration, ReceiptCheck, read_receipts
    from tabletrace.engine.tournament.simulate import simulate
    from tabletrace.engine.tournament.verify import game_files, verify_all
    from tabletrace.engine.tournament.win_rates import Failure, Standings, WinRate
    from tabletrace.engine.transcript.exporter import export_transcript
    from tabletrace.engine.transcript.importer import Imported, import_transcript
    from tabletrace.engine.transcript.scribe import UnknownDraws
    from tabletrace.events.diagnostics import diagnostics
    from tabletrace.events.errors import BrokenLog, FileError, TabletraceError
else:
    # Loading is most of a command's time, so each of these is imported when it is first used.
    __getattr__, __dir__ = lazy_names(globals())

__all__ = [
    "Alteration",
    "Answer",
    "Aspect",
    "Assumption",
    "AuditLine",
    "Blame",
    "BlameLine",
    "BotError",
    "Branch",
    "BrokenLog",
    "Change",
    "Comparison",
    "Declined",
    "Diagnosis",
    "Diff",
    "Draws",
    "Effect",
    "Explanation",
    "Failure",
    "FileError",
    "Finding",
    "Flag",
    "Flip",
    "Forbidden",
    "Fork",
    "GameInfo",
    "Hint",
    "IllegalMove",
    "Imported",
    "Indexed",
    "InputError",
    "Interval",
    "Judgement",
    "LegalMove",
    "LiveGame",
    "LogEntry",
    "Match",
    "NotReached",
    "Odds",
    "Option",
    "PathValue",
    "Pending",
    "Piece",
    "Player",
    "PlayerStanding",
    "ReasonNeeded",
    "ReceiptCheck",
    "Record",
    "Recorder",
    "Refusal",
    "Report",
    "Review",
    "Rule",
    "Ruling",
    "ScoreLine",
    "ScoreSheet",
    "Screen",
    "Side",
    "Skipped",
    "Snapshot",
    "Standings",
    "Stop",
    "TabletraceError",
    "Terms",
    "Turn",
    "TurnChances",
    "TurningPoint",
    "UnknownDraws",
    "Unrated",
    "Verdict",
    "Waiver",
    "Watcher",
    "WinRate",
    "Written",
    "adjudicate",
    "amend",
    "audit",
    "awaited_draws",
    "bisect",
    "bisect_against",
    "bisect_ruling",
    "bisect_when",
    "blame",
    "branch_names",
    "branches",
    "check_components",
    "component_file",
    "correct",
    "diagnostics",
    "diff",
    "env",
    "explain_piece",
    "export_transcript",
    "find_pieces",
    "fork",
    "game_files",
    "game_info",
    "glance",
    "hint",
    "import_transcript",
    "index",
    "list_bots",
    "list_games",
    "list_rules",
    "log",
    "match_at",
    "moves",
    "new_game",
    "new_match",
    "note",
    "odds",
    "open_game",
    "parse_value",
    "paths",
    "read_receipts",
    "render_page",
    "render_sheet",
    "replay",
    "report",
    "review",
    "score",
    "show",
    "simulate",
    "standings",
    "step",
    "step_bot",
    "step_bots",
    "tag",
    "terms",
    "undo",
    "unrated_games",
    "verify",
    "verify_all",
    "why",
    "write_file",
]
