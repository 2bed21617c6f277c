"""The right answers, the usual mistakes and the hints: a module for each lesson.

Their messages are translated in the lesson's own catalogue, beside the questions.
"""
