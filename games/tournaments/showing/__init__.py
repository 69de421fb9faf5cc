"""How a tournament is shown: its tables, its standings, the projector's page and the spreadsheets."""
