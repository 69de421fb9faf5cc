"""The lesson of each game, at `/learn/GAME/`. Its exercises are beside the game's display."""
