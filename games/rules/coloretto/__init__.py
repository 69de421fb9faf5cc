from games.rules.coloretto.game import Coloretto

__all__ = ["Coloretto"]
