from games.rules.kezao.game import Kezao

__all__ = ["Kezao"]
