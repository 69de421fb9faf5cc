from games.display.coloretto.table import ColorettoDisplay

display = ColorettoDisplay()

__all__ = ["display"]
