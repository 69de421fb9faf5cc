from games.display.kezao.table import KezaoDisplay

display = KezaoDisplay()

__all__ = ["display"]
