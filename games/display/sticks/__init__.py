from games.display.sticks.table import SticksDisplay

display = SticksDisplay()

__all__ = ["display"]
