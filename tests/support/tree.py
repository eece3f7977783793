def write(root, files):
    """Writes files by their names. A text that starts with `->` makes a link."""
    for name, text in files.items():
        path = root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if text.startswith("->"):
            path.symlink_to(text[2:])
        else:
            path.write_bytes(text.encode())


def scoped(patterns, text="", key="paths"):
    return f"---\n{key}: {patterns}\n---\n{text}"
