from tabletrace.engine import kit
from tabletrace.engine.games.keyflower.state import View


def panels(view: View) -> list[kit.Panel]:
    return []
