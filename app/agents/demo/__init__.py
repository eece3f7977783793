"""The invented history behind `dormouse demo`."""
