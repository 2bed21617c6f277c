"""Evaluate classifiers and grow classification trees: the package behind the course."""

import lazy_loader

# The names are listed in __init__.pyi and imported on first use, so that importing stays quick.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
