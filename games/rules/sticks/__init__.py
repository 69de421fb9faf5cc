from games.rules.sticks.game import Sticks

__all__ = ["Sticks"]
