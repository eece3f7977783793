"""The child process that shows the tray's menu with Tk, and prints the number of the row that was chosen."""

import tkinter
from functools import partial

from app.system.child import messages_from_parent


def main() -> None:
    x, y, rows = messages_from_parent().get()
    root = tkinter.Tk()
    root.withdraw()
    menu = tkinter.Menu(root, tearoff=False, relief="solid", activeborderwidth=0, disabledforeground="#666")
    for number, row in enumerate(rows):
        if row is None:
            menu.add_separator()
            continue
        label, enabled, checked = row
        choose = partial(print, number, flush=True)
        if checked is None:
            menu.add_command(label=label, command=choose, state="normal" if enabled else "disabled")
        else:
            root.setvar(f"row{number}", str(int(checked)))
            menu.add_checkbutton(label=label, command=choose, variable=f"row{number}")  # type: ignore[arg-type]
    # Tk takes the menu down first, and only then runs the choice.
    menu.bind("<Unmap>", lambda _: root.after(100, root.quit))
    menu.tk_popup(x, y)
    menu.focus_force()
    root.mainloop()


if __name__ == "__main__":
    main()
