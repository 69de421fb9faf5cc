"""Going on holiday, which stops a player's own clock in all their matches by correspondence."""
