from games.rules.kakuzu.game import Kakuzu

__all__ = ["Kakuzu"]
