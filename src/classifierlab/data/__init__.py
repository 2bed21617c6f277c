"""The course's data sets, with columns and labels in the current language. Nothing is downloaded."""

from classifierlab.data.cancer import breast_cancer
from classifierlab.data.export import spreadsheet
from classifierlab.data.larger import digits, thyroid
from classifierlab.data.small import iris, penguins, weather

__all__ = ["breast_cancer", "digits", "iris", "penguins", "spreadsheet", "thyroid", "weather"]
