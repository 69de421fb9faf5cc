"""Web push: the subscriptions of browsers, and the transport that reaches them."""
