"""Plans changes to facts and memory files, applies them on approval, and undoes them."""
