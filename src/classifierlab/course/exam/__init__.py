"""Exams: papers, keys, an answer table and a Moodle question bank, all from one secret key."""
