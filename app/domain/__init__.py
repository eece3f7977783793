"""The frozen values and errors that all layers share."""
