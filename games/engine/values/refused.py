class Refused(Exception):
    """The engine refuses a command. `games.display.refusals` puts the reason and its details into words."""

    def __init__(self, reason: str, **details: object) -> None:
        super().__init__(reason)
        self.reason, self.details = reason, details


def require(condition: object, reason: str, **details: object) -> None:
    if not condition:
        raise Refused(reason, **details)
