"""The report: the confusion matrix, the ROC curve and stability, for a user's own table, on one page."""
