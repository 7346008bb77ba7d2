"""Searching for the options of the classifier and the extractor, on Ray Tune."""
