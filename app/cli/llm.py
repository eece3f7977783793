from app.cli.options import command_group

commands = command_group("Choose a language model, and see what it costs.")
