"""What a lesson's cells call, and the hooks into IPython."""
