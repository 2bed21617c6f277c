"""What turns the lessons into notebooks, and hands the notebooks to students."""
