"""The strategy lab in a notebook: `measure`, `keep`, `compare` and `review`. It shows what `contests` finds."""
