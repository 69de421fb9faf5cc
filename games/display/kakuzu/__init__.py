from games.display.kakuzu.table import KakuzuDisplay

display = KakuzuDisplay()

__all__ = ["display"]
