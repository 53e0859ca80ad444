"""What every part needs: errors, typed settings, safe writes, plug-ins, progress and parallel work."""
