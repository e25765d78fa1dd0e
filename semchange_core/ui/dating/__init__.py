"""The pages Date a text and Classifiers."""
