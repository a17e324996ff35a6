"""What operators and the house do to games: publish, close, finish old hands, reissue seeds."""
