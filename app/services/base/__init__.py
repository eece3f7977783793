"""What every service needs: the context, the app's activity, and ways to work safely beside the others."""
