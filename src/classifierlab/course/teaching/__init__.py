"""What an instructor gets from the lesson sources: slides, plans, worksheets and solutions."""
