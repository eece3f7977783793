"""Shows the tray icon, the window and notifications."""
