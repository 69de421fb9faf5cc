"""The real parts that tests run against: servers, a whole site, and programs that play on it."""
