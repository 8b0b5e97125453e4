"""What every layer needs: faults, limits, safe writes, precision and progress."""
