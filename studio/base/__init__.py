"""What every other folder needs: errors, files, models, time and easing."""
