"""An owner of the box types in the real cards."""

import shutil

from support import data, said, tt

DAIRY = """
[[building]]
id = "dairy"
cost = { wood = 2, iron = 1 }
value = 3
abilities = [{ when = "free", pay = { food = 1 }, gain = { gold = 2 } }]
"""


def test_from_the_printed_file_to_a_game_that_replays_without_it(here, monkeypatch):
    box, game = here / "mine.toml", "after-the-empire"
    shipped = tt("components", game).stdout
    box.write_text(shipped + DAIRY.replace("gold", "glod"))
    complaint = said("components", game, "--check", box, code=2)
    assert "building[dairy].abilities[0].gain" in complaint and "Did you mean 'gold'?" in complaint
    box.write_text(shipped + DAIRY)
    assert "is sound" in said("components", game, "--check", box)
    tt("new", game, "--components", box, "--seed", 1)
    played = data("step", "game.db", "--bot", "greedy", "--to-end")

    (here / "elsewhere").mkdir()
    shutil.move("game.db", "elsewhere")
    box.unlink()
    monkeypatch.chdir("elsewhere")
    tt("verify", "game.db")
    assert data("show", "game.db")["scores"] == played["scores"]
    assert '"dairy"' in tt("show", "game.db", "--reveal", "--json").stdout


def test_a_northgard_card_that_was_left_out_is_noticed(here):
    lines = tt("components", "northgard").stdout.splitlines()
    (here / "mine.toml").write_text("\n".join(line for line in lines if 'id = "move"' not in line))
    assert "5 starting cards" in said("components", "northgard", "--check", "mine.toml")
    assert data("games", "northgard")[0]["notice"] == ""
