"""Many random splits: how much a result depends on luck, and whether two models really differ."""
