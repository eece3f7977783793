"""What every service needs: the context, the app's activity, and the pause."""
