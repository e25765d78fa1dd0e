"""The context measure: a word's company, before and after."""
