"""What Dormouse can do: a package for each feature, and a use case in each file."""
