"""The rule catalogue. A source is a section of the Claim 2 rulebook unless it names Claim."""

from tabletrace.engine.kit import Catalogue

RULES = Catalogue()

DEAL = RULES.physical(
    "setup.deal", "each player is dealt a secret hand: 13, 12 or 9 cards for 2, 3 or 4", "Set-up"
)

PLAY = RULES.physical(
    "play.from-hand",
    "clockwise from the leader, each player plays one card from their hand",
    "Phase one: Playing cards",
)
FOLLOW = RULES.waivable(
    "play.follow",
    "a player who holds a card of the led faction must follow it",
    "Phase one: Playing cards",
)
WIN = RULES.physical(
    "trick.winner",
    "the highest card of the led faction wins, and the earlier of two equal cards",
    "Phase one: Collecting cards",
)
LEAD = RULES.physical("trick.next-leader", "the winner of a trick leads the next", "Phase one")

TURN_UP = RULES.physical(
    "recruit.turn-up",
    "each trick of phase 1 is played for a face-up prize, or for two among 3 or 4 players",
    "Phase one: Revealing a card",
)
PRIZE = RULES.physical(
    "recruit.prize",
    "the winner takes a prize as a follower, and the runner-up takes any other",
    "Phase one: Collecting cards",
)
BLIND_DRAW = RULES.physical(
    "recruit.draw",
    "those left without a prize each draw a secret follower, the better card first",
    "Phase one: Collecting cards",
)
DISCARD = RULES.physical(
    "recruit.discard", "the cards played in phase 1 leave the game", "Phase one: Collecting cards"
)

TAKE_UP = RULES.physical(
    "support.take-up", "each player's followers are their hand for phase 2", "Phase two"
)
COLLECT = RULES.physical(
    "support.collect",
    "in phase 2 the cards of a trick go to its winner's score pile",
    "Phase two: Collecting cards",
)

GNOME_EXPOSED = RULES.physical(
    "gnome.exposed", "a Gnome won in phase 2 lies face up before its winner", "Powers: Gnomes"
)
GNOME_SURVIVES = RULES.physical(
    "gnome.survives", "at the end the Gnomes still face up join the score pile", "Powers: Gnomes"
)
GIANT = RULES.physical(
    "giant.stomp",
    "in phase 2 each Giant in a trick costs each opponent of the winner one Gnome of its value",
    "Powers: Giants",
)
DRAGON = RULES.physical(
    "dragon.lead", "whoever played the last Dragon of a trick leads the next", "Powers: Dragons"
)
TROLL_WAITS = RULES.physical(
    "troll.wait", "in phase 2 the Trolls that a winner cannot collect wait", "Powers: Trolls"
)
TROLL_HIGHEST = RULES.physical(
    "troll.highest",
    "in phase 2 a winner collects one Troll, the highest that was played or is waiting",
    "Powers: Trolls",
)
TROLL_LAST = RULES.physical(
    "troll.last-trick", "the winner of the last trick collects every Troll left", "Powers: Trolls"
)
SEER_LOOK = RULES.physical(
    "seer.look",
    "whoever wins with a Seer in phase 1 looks at the top card of the deck, alone",
    "Powers: Seers",
)
SEER_CHOICE = RULES.physical(
    "seer.choose", "after a Seer's look the winner takes that card or a prize", "Powers: Seers"
)

KNIGHT = RULES.physical(
    "knight.beat-goblins",
    "when a Goblin is led, the highest Knight played wins whatever the values",
    "Claim, Powers: Knights",
)
DOPPELGANGER = RULES.physical(
    "doppelganger.wild",
    "a Doppelganger may answer any lead, and ranks as the led faction without its power",
    "Claim, Powers: Doppelgangers",
)
UNDEAD = RULES.physical(
    "undead.score",
    "Undead played in phase 1 go to the winner's score pile",
    "Claim, Powers: Undead",
)
DWARF_LOSER = RULES.physical(
    "dwarf.loser",
    "with two players, the loser of a trick in phase 2 scores its Dwarves",
    "Claim, Powers: Dwarves",
)
DWARF_LOWEST = RULES.physical(
    "dwarf.lowest",
    "with 3 or 4 players, the lowest card of a trick in phase 2 scores its Dwarves, the later of "
    "two equal cards",
    "3 and 4 players: Dwarves",
)

VOTE = RULES.physical(
    "score.vote",
    "a faction votes for the player or team with most of its cards, and the most votes win",
    "End of the game and scoring",
)
VOTE_TIE = RULES.physical(
    "score.vote-tie",
    "between equally many cards of a faction the highest decides, then the next, and so on",
    "End of the game and scoring",
)
GAME_TIE = RULES.physical(
    "score.game-tie",
    "between equally many votes the cards in the factions won decide, and among three then their "
    "values",
    "End of the game and scoring",
)
