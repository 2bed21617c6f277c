"""How good a classifier is: the confusion matrix and the ROC curve."""
